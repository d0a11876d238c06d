import type { InputError } from "../core.ts";

export interface Call {
  id: number;
  method: string;
  argument: unknown;
}

export type Reply =
  | { id: number; result: unknown }
  | { id: number; news: unknown }
  | { id: number; refusal: InputError }
  | { fault: string }
  | { lock: string };
