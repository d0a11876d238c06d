// This file converts the Parquet types that hyparquet would give as a bare or an inexact number.

import type { SchemaElement } from "hyparquet";

/** The value is never missing. */
export type Convert = (value: never) => unknown;

const PER_MILLISECOND = { MILLIS: 1, MICROS: 1e3, NANOS: 1e6 };

/** It takes from the element the annotations that hyparquet must not act on. */
export function converterOf(element: SchemaElement, timeUnit?: string): Convert | undefined {
  const { converted_type: converted, logical_type: logical } = element;
  if (timeUnit) return (count: bigint) => `${count} ${timeUnit}`;
  if (logical?.type === "FLOAT16") return shortestHalf;
  if (logical?.type === "TIME" || converted?.startsWith("TIME_")) {
    const unit = logical?.type === "TIME" ? logical.unit : converted === "TIME_MILLIS" ? "MILLIS" : "MICROS";
    return (count: bigint) => new Date(Number(count) / PER_MILLISECOND[unit]).toJSON()?.slice(11, -1);
  }
  if (converted === "INTERVAL" || converted === "BSON") {
    element.converted_type = undefined;
    return () => "{…}";
  }
  if (logical?.type === "DECIMAL" || converted === "DECIMAL") {
    const scale = logical?.type === "DECIMAL" ? logical.scale : element.scale;
    element.converted_type = undefined;
    // Dividing by a power of ten would round twice.
    return (digits: Digits) => (scale ? Number(`${integerOf(digits)}e-${scale}`) : integerOf(digits));
  }
  return undefined;
}

type Digits = number | bigint | Uint8Array;

function integerOf(digits: Digits): number | bigint {
  if (typeof digits !== "object") return digits;
  const unsigned = digits.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  return BigInt.asIntN(8 * digits.length, unsigned);
}

const halves = new Map<number, number>();

/** A float16 means its shortest decimal, which is what NumPy prints. */
function shortestHalf(value: number): number {
  if (!halves.has(value)) {
    const candidates = [1, 2, 3, 4, 5].map((digits) => Number(value.toPrecision(digits)));
    const gapAt = (near: number): number => 2 ** (Math.max(Math.floor(Math.log2(Math.abs(near))), -14) - 10);
    const roundsBack = (near: number): boolean =>
      2 * Math.abs(near - value) < Math.min(gapAt(near), gapAt(value));
    halves.set(value, candidates.find(roundsBack) ?? value);
  }
  return halves.get(value) ?? value;
}
