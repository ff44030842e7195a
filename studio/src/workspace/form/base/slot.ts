import type { ComponentType } from "preact";
import type { Control, Form, FormField, JsonValue, Place } from "../../../compiler/messages";
import { inside } from "../../state/places";

export type Value = JsonValue | undefined;

/** A field at its place in the pack, with what it holds. */
export interface Slot {
  place: Place;
  field: FormField;
  value: Value;
  /** What it takes from the entry that this one extends. */
  inherited?: Value;
  /** The record that holds it, for a control that depends on a field beside it. */
  record?: Value;
  /** Stores a value, where a plain `set` will not do. */
  save?: (value: JsonValue) => Promise<unknown>;
}

/** The attributes that tie a control to its label and its help. */
export interface Labelling {
  "aria-labelledby"?: string;
  "aria-label"?: string;
  "aria-describedby"?: string;
  "aria-invalid"?: boolean;
  id?: string;
}

export interface RecordProps {
  place: Place;
  form: Form;
  value: Value;
  inherited?: Value;
}

export interface ControlProps<Type extends Control["type"] = Control["type"]> {
  slot: Slot;
  control: Control & { type: Type };
  labelling: Labelling;
}

/** A control that holds fields is handed the component that draws them, which also draws it. */
export interface Nesting {
  Fields: ComponentType<RecordProps>;
  Input: ComponentType<ControlProps>;
}

export function slotsOf({ place, form, value, inherited }: RecordProps): Slot[] {
  return form.fields.map((field) => ({
    place: inside(place, field.key),
    field,
    value: member(value, field.key),
    inherited: member(inherited, field.key),
    record: value,
  }));
}

export function membersOf(value: Value): [string, Value][] {
  const isRecord = typeof value === "object" && value !== null && !Array.isArray(value);
  return isRecord ? Object.entries(value) : [];
}

export function member(record: Value, key: string): Value {
  return membersOf(record).find(([name]) => name === key)?.[1];
}

export function listOf(value: Value): JsonValue[] {
  if (value === undefined || value === null) return [];
  return Array.isArray(value) ? value : [value];
}

export function textOf(value: Value): string {
  if (value === undefined || value === null) return "";
  if (Array.isArray(value)) return value.map(textOf).join(", ");
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

export function isGiven(value: Value): boolean {
  return value !== undefined && value !== null;
}

/** What counts while the author gives nothing. */
export function fallbackOf({ inherited, field }: Slot): Value {
  return inherited ?? field.default ?? undefined;
}
