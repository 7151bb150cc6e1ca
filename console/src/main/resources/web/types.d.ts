// As much of the API's answers as the pages use. Times are in ISO 8601.
import type { Acknowledgement } from "./changetypes";
import type { Child } from "./dom.js";

export type Page = { title: string; current: boolean; content: Child[] };
export type Answer = { now: string; current: boolean; unreadable?: string[] };
export type Feed = { system: string; feed: string; sampledAt: string; arrival: string; intervalSeconds: number };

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
  spike: { seenAt: string; amp: number; ampBytes: number; totalBytes: number } | null;
  abort: { abort: Abort } | null;
};

export type Picture = {
  sampledAt: string;
  ampBytes: number[];
  vprocs: number[] | null;
  session: { hostId: number; sessionNo: number; spoolBytes: number; hotAmpSpoolBytes: number; hotAmp: number } | null;
};

export type Alert = {
  id: string;
  rule: string;
  severity: string;
  at: string;
  startedAt: string;
  sampledAt: string;
  system: string;
  database: string | null;
  kind: string | null;
  table: string | null;
  reasons: string[];
  cause: "skew" | "full" | "unknown";
  summary: string;
  remedy: string;
  runbook: string;
  silencedUntil: string | null;
  inMaintenance: boolean;
  acknowledgement: Acknowledgement | null;
  pending: boolean;
};

export type Table = {
  system: string;
  database: string;
  table: string;
  sampledAt: string;
  usedBytes: number | null;
  wastedBytes: number | null;
  skewFactor: number | null;
  statistics: string;
  changedRatio: number | null;
  sampledOnSkew: boolean;
  staging: boolean;
  sample: string | null;
  impact: number;
  firing: string[];
  ignored: boolean;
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
  systems: { name: string; spaces: number; sampledAt?: string; oldestSampledAt?: string; feeds: Feed[] }[];
  counts: Record<string, number>;
  next: (Space & { critical: boolean })[];
  nextCount: number;
  fullDisks: Alert[];
  alerts: Alert[];
};

export type Heat = { count: number; amps: number; ampsPerCell: number; rows: { status: Space; cells: number[] }[] };
export type OneAlert = { alert: Alert; feeds: Feed[] };
export type SpaceView = {
  status: Space;
  feeds: Feed[];
  alerts: Alert[];
  picture?: Picture;
  tables: { table: string; amp: number; bytesOnAmp: number; sampledAt: string; status: Table | null }[];
};
export type Tables = {
  systems: string[];
  rules: string[];
  count: number;
  offset: number;
  pageSize: number;
  unlisted: number;
  feeds: Feed[];
  advice: Alert[];
  tables: (Table & { ruleImpact: number; findings: Finding[] })[];
};
type Finding = { rule: string; silencedUntil: string | null; inMaintenance: boolean };
export type OneTable = { status: Table | null; feeds: Feed[]; alerts: Alert[] };
export type Tally = { tables: number; bytes: number; unsized: number };
export type Script = { scanned: Tally; leftOut: Tally; staging: number; tablesLeftOut: Table[] };
export type Found = {
  systems: string[];
  spaces: Space[];
  spaceCounts: Record<string, number>;
  databases: { system: string; database: string; tables: number }[];
  tables: { system: string; database: string; table: string }[];
  moreTables: boolean;
  feeds: Feed[];
};

/**
 * Times are in milliseconds. Each list has an entry for each time, and null or an empty text where nothing is known.
 * With `steps`, a figure holds for the time before or after its own, up to the next.
 */
export type Chart = {
  label: string;
  from: number;
  to: number;
  times: number[];
  lines: { kind: string; name: string; values: (number | null)[]; steps?: "before" | "after" }[];
  bands: { name: string; high: (number | null)[]; low: (number | null)[] }[];
  readouts: string[];
  /** The times of aborts, which need not be among the others. */
  marks: number[];
};

export type Point = {
  at: string;
  period: "minutes" | "hour" | "day";
  afterGap: boolean;
  usedBytes: number;
  hottestAmpBytes: number;
  lowBytes: number;
  highBytes: number;
  highAmp: number;
  highAmpBytes: number;
  globalLimitBytes: number;
  ampLimitBytes: number;
};

export type Abort = { database: string; errorCode: number; at: string; user: string; sessionNo: number };
export type Figures = {
  hottestAmp: number;
  hottestAmpBytes: number;
  fill: number;
  session: { sessionNo: number; spoolBytes: number } | null;
  tables: { table: string }[];
};
export type PastAbort = { system: string; kind: string; abort: Abort; figures: Figures | null };
export type PostMortem = PastAbort & {
  cause: "skew" | "full" | "unknown";
  enoughLimitBytes: number | null;
  enoughSkewPercent: number | null;
};
type Limits = { limitBytes: number; skewPercent: number };
export type LimitChange = { system: string; database: string; kind: string; at: string; before: Limits; after: Limits };
type Subject = { title: string; rule: string; system: string; database: string | null; kind: string | null };

export type Episode = Subject & {
  severity: string;
  startedAt: string;
  endedAt: string | null;
  worst: { at: string; summary: string; figures: Figures | null };
  severities: { at: string; severity: string }[];
  end: { at: string; kind: "cleared" | "gone" | "forgotten" | "ignored" | "unrecorded" } | null;
  holds: { at: string; author: string | null; comment: string }[];
  acknowledgements: Acknowledgement[];
  deliveries: {
    receiver: string;
    state: string;
    severity: string;
    reminder: boolean;
    outcome: string;
    at: string;
    lastAt: string;
    reason: string;
  }[];
  notReached: string[];
  abortCount: number;
  aborts: PastAbort[];
  changes: LimitChange[];
};

export type TableHistory = { since: string; until: string; points: Point[] };
export type SpaceHistory = TableHistory & {
  aborts: Abort[];
  latestAbort: Abort | null;
  episodeCount: number;
  episodes: Episode[];
};
export type History = {
  since: string;
  until: string;
  systems: string[];
  counts: { episodes: number; pages: number; idlePages: number; aborts: number; changes: number };
  episodes: Episode[];
  aborts: PostMortem[];
  changes: LimitChange[];
  noisiest: (Subject & {
    episodes: number;
    pages: number;
    idlePages: number;
    aborts: number;
    proposal: { entry: object | null; note: string } | null;
  })[];
};

export type RunOut = { fullAt: string; earliest: string; latest: string | null; hottestAmpFirst: boolean };
export type Trend = {
  shape: string;
  historyDays: number;
  growthBytesPerDay: number | null;
  bytesPerDayOver30Days: number | null;
  bytesPerDayOver90Days: number | null;
  bytesPerDayOver365Days: number | null;
  runOut: RunOut | null;
};
export type Reclaimable = { idleBytes: number; skewBytes: number; unreadBytes: number };
export type DailyUse = { day: string; highBytes: number; effectiveBytes: number; limitBytes: number };
type Planned = { usedBytes: number; trend: Trend; reclaimable: Reclaimable };
export type SystemCapacity = Planned & {
  system: string;
  at: string | null;
  capacityBytes: number;
  spoolReserveBytes: number | null;
  days: DailyUse[];
};
export type Capacity = {
  systems: string[];
  system: SystemCapacity | null;
  fullWithin30Days: number;
  ownerCount: number;
  owners: (Planned & { owner: string; databases: number; limitBytes: number })[];
  count: number;
  databases: (Planned & {
    database: string;
    owner: string | null;
    limitBytes: number;
    fill: number | null;
    statements: string;
  })[];
  days: DailyUse[];
  unreadTables: { database: string; table: string; bytes: number; unreadSince: string }[];
};
