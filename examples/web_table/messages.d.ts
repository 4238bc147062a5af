// The messages between the server and the page. A `table` message is for one reader, in their language.

type View = import("../../src/uno_rules/uno_rules").View;
type CardsMoved = import("../../src/uno_rules/uno_rules").CardsMoved;

/**
 * Sends a message to the server. All but `ping` must also carry the `game` of the latest `table` message.
 * These are the types:
 *
 * - `bot` adds a bot, of any `level` that is given.
 * - `remove` removes the bot with this `name`, or a person in the lobby who has no page open.
 * - `set` gives a `box` of the lobby's `menu` a `value`. A refusal repeats the `box`.
 * - `sit` chooses a `seat` in the lobby, counted from 0. `null` gives the choice up.
 * - `back` takes the seat back from a stand-in.
 * - `stop` votes to stop the game, and `play_on` withdraws that vote.
 * - `start` starts the game, and `leave` gives up the seat.
 * - `press` makes the move that has this `token` in the `plays` or `moves` of a `table` message.
 * - `uno` says UNO if that is due, and otherwise does nothing.
 * - `again` deals again after the game, and `lobby` returns to the lobby.
 * - `ping` is answered with `pong`. Its `away`, if any, names those who have no page open.
 *
 * The server ignores a `start`, `again` or `lobby` that somebody else sent first.
 */
type Send = (message: { type: string; [key: string]: unknown }) => void;

interface Offer {
  action: { type: string; color?: string | null; uno?: boolean; target?: number; choice?: unknown };
  label: string;
  meaning: string;
  token: string;
}

interface Seat {
  name: string;
  label: string;
  short: string;
  notes: string[];
  bot: boolean;
  stand_in: boolean;
}

interface Headline {
  text: string;
  seat: number | null;
  sign: string;
  lasts: boolean;
  cards?: string[];
}

interface Standing {
  seat: number;
  cards: string[];
  points: number;
  score: number;
  text: string;
}

interface MenuEntry {
  box: string;
  under: string | null;
  title: string;
  about: string;
  choices: [value: unknown, label: string, isChosen: boolean][];
}

/** The rules, as the page shows them. */
interface Edition {
  rules: string[];
  title: string;
  goal: string;
  summary: string[];
  /** One card of each kind. */
  deck: string[];
  colors: Record<string, string>;
  looks: Record<string, { fill: string; ink: string; shape: string }>;
  cards: Record<string, { name: string; color: string | null; kind: string; help: string; picture?: string }>;
}

/** The keys that every `table` message has. */
interface Picture extends Edition {
  type: "table";
  /** The number of the game, or of the one that the lobby is for. */
  game: number;
  /** The reader's index into `seats`. The server also sends their `name`. */
  seat: number | null;
  /** In the lobby these are the members, in the order in which they came. */
  seats: Seat[];
  is_member: boolean;
  has_stand_in: boolean;
  /** The time left for the awaited people. In a race it is the time until a bot answers. */
  seconds: number | null;
  /** The vote to stop the game. It is `null` for a reader who has no vote. */
  stop: { votes: string[]; needed: number; has_voted: boolean } | null;
  /** Between games, the last result as lines. */
  result: string[];
  /** Between games, the numbers of the games that the reader may replay. */
  records: number[];
  /** Why the reader isn't playing just now. */
  warning?: string;
  /** This is `Room.lobby`, which also has the `result`. */
  lobby: { members: { chosen_seat: number | null }[]; next_seats: (string | null)[]; next_teams: number[][] };
  /** The page sets these two itself. */
  offline?: boolean;
  isReplay?: boolean;
}

interface Lobby extends Picture {
  view?: undefined;
  /** How many can play. */
  size: string;
  /** The boxes, each with its `choices` and the box that it belongs `under`. */
  menu: MenuEntry[];
  /** The box that was last set, and lines on what else that changed. */
  side_effects: { box: string; lines: string[] } | null;
}

interface Game extends Picture {
  view: View;
  /** The seats whose move it is. */
  awaited: number[];
  question: string;
  /** Who has won. */
  outcome: string;
  direction: string;
  /** The step's narration. The server also sends `memory`, which tells what plugins remember. */
  lines: string[];
  /** This, `badges` and `standings` are what the narrator's methods of those names return. */
  headlines: Headline[];
  /** The cards that were shown. */
  reveals: { seat: number; caption: string; cards: string[] }[];
  badges: { seat: number | null; sign: string; text: string }[];
  standings: Standing[];
  plays: Record<string, Offer[]>;
  moves: Offer[];
  /** Why a card can't be played. */
  why_not: Record<string, string>;
  /** What playing a card costs. */
  costs: Record<string, string>;
  /** The choices made so far. `picks_left` counts those that remain. */
  picked: string[];
  picks_left: number;
  /** Whether the first to answer wins. */
  is_race: boolean;
  /** The texts of idle buttons. */
  labels: { draw: string; pass: string; uno: string };
}

/** A message that is turned down gets `refused`, and a connection to an unknown table gets `gone`. */
interface Refusal {
  type: "refused" | "gone";
  error: string;
  box?: string;
}

type Message = Lobby | Game | Refusal | { type: "pong"; away?: string[] };
