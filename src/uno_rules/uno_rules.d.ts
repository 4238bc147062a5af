// The plain data of uno-rules, as `to_data` gives it and `from_data` takes it.
// This file is generated from the library's classes.

/** A plugin's own value. Its type has a module, and so a dot, in it. */
export interface PluginValue {
  type: `${string}.${string}`;
  [key: string]: unknown;
}

export type Action =
  | Play
  | Draw
  | Pass
  | Choose
  | Accept
  | Challenge
  | CallUno
  | Catch
  | Deal
  | Timeout
  | Leave
  | Join
  | Rename
  | PluginValue;

export type Move =
  | Play
  | Draw
  | Pass
  | Choose
  | Accept
  | Challenge
  | CallUno
  | Catch
  | Deal
  | PluginValue;

export type Event =
  | PlayerRenamed
  | JumpedIn
  | BareEvent
  | CardsMoved
  | RoundStarted
  | ColorNamed
  | PlayerChosen
  | TurnPassed
  | TurnSkipped
  | TurnGiven
  | DirectionChanged
  | NothingDrawn
  | NothingGiven
  | PenaltyAimed
  | Challenged
  | HandShown
  | UnoCalled
  | Caught
  | TurnedOver
  | KnockedOut
  | Scored
  | RoundEnded
  | GameEnded
  | TimedOut
  | PlayerLeft
  | PlayerJoined
  | SkipAimed
  | WentOut
  | CardsShown
  | Blocked
  | ChoiceMade
  | SatOut
  | CameBack
  | PluginValue;

export type Memory =
  | BareMemory
  | PluginValue;

/** A card, such as 'red 5', 'wild' or the two-sided 'red 5/pink 3'. */
export interface Card {
  card: string;
}

/** What is being played: an edition, its house rules and their settings. */
export interface Rules {
  variant: string;
  house_rules: Array<string>;
  plugins: Array<{ name: string; version: number; object: string | null; parameters?: Array<string> }>;
  options: { [key: string]: unknown };
  hand_size: number;
  target_score: number;
  single_round: boolean;
  reverse_skips: boolean;
  corrected_draws?: boolean;
  old_ways?: Array<string>;
  rounds?: number;
}

/** The game as one seat may know it. It is safe to send to that seat, and to nobody else. */
export interface View {
  type: "View";
  /** Whose view it is; None for a spectator. */
  seat: number | null;
  /** This seat's faces, sorted. */
  hand: Array<Card>;
  /** The card this seat has just drawn, in phase drawn. */
  drawn: Card | null;
  /** This seat's moves, as legal_actions lists them. */
  legal_actions: Array<Move>;
  /** How many cards each seat holds. */
  hand_sizes: Array<number>;
  /** How many cards the draw pile has. */
  draw_pile_size: number;
  /** How many cards are set aside. */
  aside_size: number;
  /** The faces of the discard pile, top card first. */
  discard_pile: Array<Card>;
  /** The face to match. */
  top: Card;
  /** The colours that can be named. */
  colors: Array<string>;
  /** The cards pending in phase stack or challenge, else 0. */
  penalty: number;
  /** What the awaited seats are being asked, in English; None once the game is over. */
  question: string | null;
  /** By seat, the sorted backs of two-sided cards. They are empty for this seat's own hand, and all are empty for a spectator, whose view the players may see. */
  backs: Array<Array<Card>>;
  /** The back of the draw pile's top card, if it has one. */
  draw_pile_back: Card | null;
  /** Every seat's faces once the round is over, else None. */
  shown_hands: Array<Array<Card>> | null;
  /** What the last step did, as this seat saw it. */
  events: Array<Event>;
  /** What plugins remember, where this seat may see it. */
  memory: Array<Note>;
  /** What is being played. */
  rules: Rules;
  /** The names, by seat. */
  players: Array<string>;
  /** The scores, by seat. */
  scores: Array<number>;
  /** The seats still in this round, ascending. */
  in_play: Array<number>;
  /** The seats that have left the table, ascending. */
  left: Array<number>;
  /** 1 while two-sided cards show their backs, else 0. */
  side: number;
  /** The colour in force, if any. */
  color: string | null;
  /** 1 is leftwards, to the next higher seat; -1 is rightwards. */
  direction: number;
  /** Who dealt this round. */
  dealer: number;
  /** The number of the round, counted from 1. */
  round: number;
  /** Whose turn it is, and so whose card is taking effect. For the turned-up card, the dealer. */
  turn: number;
  /** Whose decision the game waits for. Once the game is over, a winner. */
  to_act: number;
  /** What kind of decision that is. */
  phase: string;
  /** The seats that hold one card and have not said UNO. */
  catchable: Array<number>;
  /** Who won this round, once it is over. */
  round_winner: number | null;
  /** Who won the game, once it is over. */
  winners: Array<number>;
  /** Whether the game has ended. */
  is_over: boolean;
  /** The steps taken so far. */
  tick: number;
  /** A number that moves on only when the awaited decision does. */
  decision: number;
  pending: unknown;
  progress: unknown;
  /** The seats of each team. In a game without teams, each seat is a team by itself. */
  teams: Array<Array<number>>;
  /** The seats that have finished this round, first place first. Unless the others play on, it is empty during a round and has the winner afterwards. */
  places: Array<number>;
  /** By seat, the sorted faces of each hand that this seat may see, and None for the others. */
  hands: Array<Array<Card> | null>;
  /** At a prompt, the choices that it recommends to a bot. Often there are none. */
  advice: Array<string | Card | number>;
  /** The moves that would be legal if a rule didn't forbid them, with the reasons. */
  forbidden: Array<Forbidden>;
}

/** A move that a rule forbids. */
export interface Forbidden {
  type: "Forbidden";
  /** The move that would otherwise be legal. */
  move: Move;
  /** The rule's reason, in English. A Narrator translates it. */
  reason: string;
}

/** A Memory as its value, and the seat that it is stored for, if any. */
export interface Note {
  type: "Note";
  seat: number | null;
  value: Memory;
}

/** Subclass this for what a plugin stores with Table.remember and reads with recall. */
export interface BareMemory {
  type: "Memory";
}

/** Play a card. color is what a wild names; uno says UNO with the card. */
export interface Play {
  type: "Play";
  /** Who makes the move. */
  seat: number;
  /** The card's face, as the view shows it. */
  card: Card;
  color?: string | null;
  uno?: boolean;
}

/** Draw instead of playing. */
export interface Draw {
  type: "Draw";
  /** Who makes the move. */
  seat: number;
}

/** Keep the drawn card and end the turn. */
export interface Pass {
  type: "Pass";
  /** Who makes the move. */
  seat: number;
}

/** Answer a prompt with a colour, a card or a seat. */
export interface Choose {
  type: "Choose";
  /** Who makes the move. */
  seat: number;
  /** One of the choices that the prompt offers. */
  choice: string | Card | number;
  uno?: boolean;
}

/** Take the pending penalty. */
export interface Accept {
  type: "Accept";
  /** Who makes the move. */
  seat: number;
}

/** Claim that the card just played was a bluff. */
export interface Challenge {
  type: "Challenge";
  /** Who makes the move. */
  seat: number;
}

/** Say UNO late, before anyone catches the silence. */
export interface CallUno {
  type: "CallUno";
  /** Who makes the move. */
  seat: number;
}

/** Catch target, who holds one card and has not said UNO. */
export interface Catch {
  type: "Catch";
  /** Who makes the move. */
  seat: number;
  target: number;
}

/** Deal the next round. */
export interface Deal {
  type: "Deal";
  /** Who makes the move. */
  seat: number;
}

/** The host makes the most passive moves for the seat to act, until that decision is over. */
export interface Timeout {
  type: "Timeout";
  /** The seat whose time is up. */
  seat: number;
  picks_first?: boolean;
}

/** The host removes a player. Their cards go back; their seat and score stay. */
export interface Leave {
  type: "Leave";
  /** The seat of the player who goes. */
  seat: number;
}

/** The host seats a new player, or brings back one who left. */
export interface Join {
  type: "Join";
  /** The player's name. A leaver's name gives them their seat back. */
  name: string;
  may_be_late?: boolean;
}

/** The host gives a player another name, under the same rules for names as Join. */
export interface Rename {
  type: "Rename";
  /** The seat whose name changes. */
  seat: number;
  /** The new name. */
  name: string;
}

/** A player has a new name in place of old_name. */
export interface PlayerRenamed {
  type: "PlayerRenamed";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  seat: number;
  old_name: string;
}

/** A player is about to play a card out of turn. */
export interface JumpedIn {
  type: "JumpedIn";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  seat: number;
}

/** Something that happened. Hosts ignore the events they don't know. */
export interface BareEvent {
  type: "Event";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
}

/** Cards went from one place to another. Every movement is reported this way. */
export interface CardsMoved {
  type: "CardsMoved";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  /** Where they came from. */
  source: number | "draw" | "discard" | "aside";
  /** Where they went. */
  target: number | "draw" | "discard" | "aside";
  /** How many cards moved. Everyone knows this. */
  count: number;
  /** Their faces, or None for a seat that may not see them. */
  cards: Array<Card> | null;
  /** Why they moved. */
  reason: string;
  /** For cards that land on the discard pile, how many lie above them: 0 if they are on top. */
  depth?: number;
  /** The faces again, only where they tell more than cards: in the order in which they lie on the discard pile, or because the viewer sees one of the hands. */
  faces?: Array<Card> | null;
  /** The sorted backs of two-sided cards that leave or enter a hand other than the viewer's own. */
  backs?: Array<Card>;
  /** If the cards left or entered a two-sided draw pile, the back that it shows afterwards. */
  draw_pile_back?: Card | null;
}

/** A round is being dealt. */
export interface RoundStarted {
  type: "RoundStarted";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  /** The round's number, from 1. */
  round: number;
  /** The seat that deals. */
  dealer: number;
}

/** A player named color, which is now in force. */
export interface ColorNamed {
  type: "ColorNamed";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  seat: number;
  color: string;
}

/** A player picked another as the target of a card. */
export interface PlayerChosen {
  type: "PlayerChosen";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  seat: number;
  target: number;
}

/** A player kept the drawn card. */
export interface TurnPassed {
  type: "TurnPassed";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  seat: number;
}

/** A player lost their turn. */
export interface TurnSkipped {
  type: "TurnSkipped";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  seat: number;
}

/** A card decided that seat plays next. */
export interface TurnGiven {
  type: "TurnGiven";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  seat: number;
}

/** Play now runs in direction: 1 leftwards, -1 rightwards. */
export interface DirectionChanged {
  type: "DirectionChanged";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  direction: number;
}

/** A player had to take cards, and none came. */
export interface NothingDrawn {
  type: "NothingDrawn";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  seat: number;
}

/** seat was to give cards to target, who is out of play, and so keeps them. */
export interface NothingGiven {
  type: "NothingGiven";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  seat: number;
  target: number;
}

/** A player faces a penalty that they may answer or challenge. count is the running sum. */
export interface PenaltyAimed {
  type: "PenaltyAimed";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  seat: number;
  count: number;
}

/** seat challenged target; bluff says whether they were right. */
export interface Challenged {
  type: "Challenged";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  seat: number;
  target: number;
  bluff: boolean;
}

/** seat showed their hand to target. For anyone else cards is None. */
export interface HandShown {
  type: "HandShown";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  seat: number;
  target: number;
  cards: Array<Card> | null;
}

/** A player said UNO. */
export interface UnoCalled {
  type: "UnoCalled";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  seat: number;
}

/** seat caught target silent with one card. */
export interface Caught {
  type: "Caught";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  seat: number;
  target: number;
}

/** Every two-sided card now shows its other side; top is the card to match. */
export interface TurnedOver {
  type: "TurnedOver";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  top: Card;
  discard_pile?: Array<Card>;
  draw_pile_back?: Card | null;
  hands?: Array<Array<Card> | null>;
  backs?: Array<Array<Card>>;
}

/** A player is out until the next round. */
export interface KnockedOut {
  type: "KnockedOut";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  seat: number;
}

/** A player's score changed by points, to total. */
export interface Scored {
  type: "Scored";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  seat: number;
  points: number;
  total: number;
  /** Whether the scores are the rounds won, as they are where cards have no points. */
  counts_rounds?: boolean;
}

/** A round is over. Scored events follow. */
export interface RoundEnded {
  type: "RoundEnded";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  /** The round's number, from 1. */
  round: number;
  /** The seat that won the round. */
  winner: number;
  /** The winner's partners who are still seated. */
  partners?: Array<number>;
}

/** The game is over. */
export interface GameEnded {
  type: "GameEnded";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  /** The seats that won. */
  winners: Array<number>;
}

/** The host moved for seat. */
export interface TimedOut {
  type: "TimedOut";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  seat: number;
}

/** A player left the table. */
export interface PlayerLeft {
  type: "PlayerLeft";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  seat: number;
}

/** A player took a seat, or came back to theirs. */
export interface PlayerJoined {
  type: "PlayerJoined";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  seat: number;
}

/** A player is about to miss their turn, and may answer that. */
export interface SkipAimed {
  type: "SkipAimed";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  seat: number;
}

/** Where the others play on, a player got rid of their cards and took a place, from 1. */
export interface WentOut {
  type: "WentOut";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  seat: number;
  place: number;
}

/** A player showed cards of their hand. */
export interface CardsShown {
  type: "CardsShown";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  seat: number;
  /** How many cards were shown. */
  count: number;
  cards: Array<Card> | null;
}

/** A player's answer cancelled a penalty or a Skip. */
export interface Blocked {
  type: "Blocked";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  seat: number;
}

/** A player answered a Poll. What they chose is their secret. */
export interface ChoiceMade {
  type: "ChoiceMade";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  seat: number;
}

/** A player without cards is out of play, and may come back in this round. */
export interface SatOut {
  type: "SatOut";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  seat: number;
}

/** A player is in play again. */
export interface CameBack {
  type: "CameBack";
  /** The seats that may see all of it, or None for everyone. The others get masked. */
  seen_by: Array<number> | null;
  seat: number;
}
