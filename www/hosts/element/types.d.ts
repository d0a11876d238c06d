/** The fields are those of a model's `point` in the JSON report. An undefined value is null. */
export interface OperatingPoint {
  /** This is null when no case is predicted positive. An infinite score is given as text. */
  threshold: number | string | null;
  tp: number;
  fn: number;
  fp: number;
  tn: number;
  tpr: number | null;
  fpr: number | null;
  precision: number | null;
  [field: string]: unknown;
}

/** This is what `roc-explorer report --json` prints, with a record that names no files. */
export interface Report {
  format: 1;
  models: { name: string; auc?: number | null; point?: OperatingPoint | null; [field: string]: unknown }[];
  [field: string]: unknown;
}

export type Columns = Record<string, ArrayLike<number | bigint | string | boolean | Date | null | undefined>>;
export type Data = string | URL | Blob | File[] | Columns;

/** The detail is null where there is no single operating point, as with many classes. */
export type ChangeEvent = CustomEvent<OperatingPoint | null>;

export interface RocExplorerElement extends HTMLElement {
  /** It takes the place of the attribute `src`. */
  data: Data | null;
  /** Only these columns are used as scores. Without them, the scores are inferred. */
  scores: string[] | null;
  /** Reading gives the selected model's threshold. Setting moves every model's, unless it is prespecified. */
  threshold: number | null;
  /** Waits for the data to be read, and fails with the cause if it could not be. */
  report(): Promise<Report>;

  addEventListener(
    type: "change",
    listener: (event: ChangeEvent) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...parameters: Parameters<HTMLElement["addEventListener"]>): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "roc-explorer": RocExplorerElement;
  }
}
