// As much of the API's answers as the pages use. Times are in ISO 8601.
import type { Child } from "./dom.js";

export type Page = { title: string; current: boolean; content: Child[] };
export type Answer = { now: string; current: boolean };
export type Feed = { feed: string; sampledAt: string; arrival: string; intervalSeconds: number };

export type Space = {
  system: string;
  database: string;
  kind: string;
  sampledAt: string;
  amps: number;
  missingAmps: number;
  usedBytes: number;
  globalLimitBytes: number;
  ampQuotaBytes: number;
  ampSoftLimitBytes: number | null;
  ampLimitBytes: number;
  hottestAmp: number;
  hottestAmpBytes: number;
  skewPercent: number;
  skewFactor: number | null;
  fill: number | null;
  ignored: boolean;
  forecast: { fullAt: string; actBy: string; usedBytesWhenFull: number } | null;
};

export type Picture = {
  sampledAt: string;
  ampBytes: number[];
  vprocs: number[] | null;
  hottest: { at: string; bytes: number }[];
  total: { at: string; bytes: number }[];
  session: { hostId: number; sessionNo: number; spoolBytes: number; hotAmpSpoolBytes: number; hotAmp: number } | null;
};

export type Alert = {
  id: string;
  rule: string;
  severity: string;
  startedAt: string;
  sampledAt: string;
  system: string;
  database: string | null;
  kind: string | null;
  table: string | null;
  reasons: string[];
  summary: string;
  remedy: string;
  runbook: string;
  silencedUntil: string | null;
  inMaintenance: boolean;
};

export type Table = {
  system: string;
  database: string;
  table: string;
  sampledAt: string;
  usedBytes: number | null;
  skewFactor: number | null;
  statistics: string;
  changedRatio: number | null;
  sampledOnSkew: boolean;
  staging: boolean;
  sample: string | null;
  impact: number;
  firing: string[];
};

export type Silence = {
  id: string;
  matchers: Record<string, string[]>;
  startsAt: string;
  endsAt: string;
  author: string;
  comment: string;
};

export type Overview = {
  systems: { name: string; spaces: number; sampledAt?: string; feeds: Feed[] }[];
  counts: Record<string, number>;
  next: Space[];
  alerts: Alert[];
};

export type Heat = { count: number; amps: number; ampsPerCell: number; rows: { status: Space; cells: number[] }[] };
export type SpaceView = {
  status: Space;
  feeds: Feed[];
  alerts: Alert[];
  picture?: Picture;
  tables: { table: string; amp: number; bytesOnAmp: number; status: Table | null }[];
};
export type Tables = {
  systems: string[];
  rules: string[];
  count: number;
  capped: boolean;
  advice: Alert[];
  tables: Table[];
};
