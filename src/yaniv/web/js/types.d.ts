/** The server's messages. Several cards travel as one string: "7C 7D". */

export type Rules = Record<string, unknown> & {
  call_word: string;
  asaf_penalty: number;
  score_limit: number;
  take_from_set: string;
  take_from_run: string;
};

export interface Player {
  name: string;
  bot: string | null;
}

export interface Discard {
  kind: "single" | "set" | "run";
  cards: string;
  left: number;
}

export interface RoundResult {
  ending: "yaniv" | "asaf" | "foul" | "showdown";
  caller: number | null;
  winner: number;
  catchers: number[];
  cards: (string | null)[];
  hands: (number | null)[];
  terms: (number[] | null)[];
  points: (number | null)[];
  totals: number[];
  reduced_from: (number | null)[];
  out: number[];
}

export interface View {
  phase: "lobby" | "playing" | "between-rounds" | "over";
  turn: number;
  round: number;
  seat: number | null;
  players: Player[];
  totals: number[];
  out: number[];
  winners: number[];
  to_act: number | null;
  hand: string;
  value: number;
  offer: string;
  takeable: string;
  sizes: number[];
  known: string[];
  deck: number;
  legal: string[];
  call: "allowed" | "foul" | "false" | "refused";
  discards: Discard[];
  result: RoundResult | null;
  ready: number[];
  deal_at: number | null;
}

export type GameEvent =
  | { type: "discard"; seat: number; cards: string; card: string; from: "deck" | "offer" }
  | { type: "deal" | "resign"; seat: number }
  | { type: "return" | "slap"; seat: number; cards: string }
  | { type: "call"; seat: number; word: string | null }
  | { type: "false-call"; seat: number; word: string | null; cards: string }
  | { type: "swap"; seat: number; caller: number }
  | { type: "reshuffle" }
  | { type: "round-end"; result: RoundResult };

export interface Welcome {
  type: "welcome";
  now: number;
  rules: Rules;
  highest_call: number;
  rounds: RoundResult[];
  view: View;
}

export interface Update {
  type: "update";
  now: number;
  events: GameEvent[];
  view: View;
}

export interface ServerError {
  code: string;
  message: string;
  params: Record<string, string | number>;
}

export type ServerMessage =
  | Welcome
  | Update
  | { type: "ok"; id?: string }
  | { type: "error"; id?: string; error: ServerError };
