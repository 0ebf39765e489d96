// The messages of the server. server/page.py and server/protocol.py are their other end.

export type Point = [x: number, y: number, z: number];

/** One frame, in metres, with z up. The arrays have one element per joint or per capsule. */
export interface Body {
  type: "body";
  stamp: number;
  ground: number;
  seen: boolean[];
  joints: Point[];
  quaternions: [x: number, y: number, z: number, w: number][];
  radii: number[];
  forecast: Point[][];
  capsule_ends: [Point, Point][];
  capsule_radii: number[];
  betas: number[];
}

export type ServerMessage =
  | Body
  | { type: "ping"; server_time: number }
  | { type: "status"; code: string; message: string; warning: string }
  | { type: "refused" };

/** Poses are x y z qx qy qz qw in local-floor space. */
export interface HandInput {
  joints?: number[][];
  grip?: number[];
  buttons?: number[];
  axes?: readonly number[];
}

export type LossReason = "hidden" | "blurred" | "emulated" | "recentered";

export type PageMessage =
  | { type: "start"; page_id: string }
  | { type: "stop" }
  | { type: "pong"; server_time: number; page_time: number }
  | { type: "loss"; reason: LossReason }
  | { type: "frame"; time: number; head: number[]; left: HandInput; right: HandInput };

export interface RecordedSession {
  mode: "recorded";
  frame_count: number;
  block_frame_count: number;
  first_stamp: number;
  origin: Point;
}
