// The fields of a lesson or a playlist are checked against a table, so that an error can name the field.
import { type InputError, inputError, messageOf } from "../../core/core.ts";
import { isObject, isWhole } from "../../state/guards.ts";

/** A field has a test, the words for what passes it, and whether it may be left out. */
export type Fields = Record<string, [test: (value: unknown) => boolean, wanted: string, isOptional?: true]>;

export function require(holds: unknown, message: string): asserts holds {
  if (!holds) throw new Error(message);
}

export const formatUpTo = (newest: number): Fields[string] => [
  (value) => isWhole(value, 1, newest),
  `at most ${newest}, which is the newest format that this ROC Explorer reads`,
];

export function checkFields<T>(value: unknown, fields: Fields, name: string): T {
  require(isObject(value), `${name} must be an object`);
  for (const [field, [test, wanted, isOptional]] of Object.entries(fields))
    if (field in value) require(test(value[field]), `"${field}" of ${name} must be ${wanted}`);
    else require(isOptional, `${name} lacks the field "${field}"`);
  const unknown = Object.keys(value).find((field) => !Object.hasOwn(fields, field));
  require(!unknown, `${name} has no field "${unknown}". Its fields are ${Object.keys(fields).join(", ")}`);
  return value as T;
}

export function notOpened(noun: string, place: string, thrown: unknown): InputError {
  const message = `${thrown instanceof SyntaxError ? "this is not valid JSON: " : ""}${messageOf(thrown)}`;
  return inputError(place, message.replace(/\.?$/, "."), `The ${noun} was not opened.`);
}
