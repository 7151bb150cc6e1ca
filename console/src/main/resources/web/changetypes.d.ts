// What the API tells of acknowledgements, and of the changes that users make.
import type { Alert, Silence } from "./types";

export type Acknowledgement = {
  at: string;
  author: string;
  note: string;
  endedAt: string | null;
  ending: "taken_back" | "worse" | null;
};

export type Change = {
  key: string;
  state: "pending" | "stored" | "failed";
  askedAt?: string;
  settledAt?: string;
  problem?: string;
} & ({ silence: Silence } | { alert: Alert; acknowledgement: Acknowledgement });

export type Unmatched = { silences: string[]; thresholds: { number: number; matchers: Silence["matchers"] }[] };
