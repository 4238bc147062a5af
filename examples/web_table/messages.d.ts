// What the server sends to the page. docs/web-table.md describes each key.

type View = import("../../src/uno_rules/uno_rules").View;
type CardsMoved = import("../../src/uno_rules/uno_rules").CardsMoved;

/** Sends a message to the server. */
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
  deck: string[];
  colors: Record<string, string>;
  looks: Record<string, { fill: string; ink: string; shape: string }>;
  cards: Record<string, { name: string; color: string | null; kind: string; help: string; picture?: string }>;
}

/** The keys that every `table` message has. */
interface Picture extends Edition {
  type: "table";
  game: number;
  seat: number | null;
  seats: Seat[];
  is_member: boolean;
  has_stand_in: boolean;
  seconds: number | null;
  stop: { votes: string[]; needed: number; has_voted: boolean } | null;
  result: string[];
  records: number[];
  warning?: string;
  lobby: { members: { chosen_seat: number | null }[]; next_seats: (string | null)[]; next_teams: number[][] };
  /** The page sets these two itself. */
  offline?: boolean;
  isReplay?: boolean;
}

interface Lobby extends Picture {
  view?: undefined;
  size: string;
  menu: MenuEntry[];
  side_effects: { box: string; lines: string[] } | null;
}

interface Game extends Picture {
  view: View;
  awaited: number[];
  question: string;
  outcome: string;
  direction: string;
  lines: string[];
  headlines: Headline[];
  reveals: { seat: number; caption: string; cards: string[] }[];
  badges: { seat: number | null; sign: string; text: string }[];
  standings: Standing[];
  plays: Record<string, Offer[]>;
  moves: Offer[];
  why_not: Record<string, string>;
  costs: Record<string, string>;
  picked: string[];
  picks_left: number;
  is_race: boolean;
  labels: { draw: string; pass: string; uno: string };
}

interface Refusal {
  type: "refused" | "gone";
  error: string;
  box?: string;
}

type Message = Lobby | Game | Refusal | { type: "pong"; away?: string[] };
