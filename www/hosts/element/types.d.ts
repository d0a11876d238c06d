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
export type Data = string | URL | Blob | readonly File[] | FileList | Columns;

/** The detail is null where there is no single operating point, as with many classes. */
export type ChangeEvent = CustomEvent<OperatingPoint | null>;

export interface RocExplorerElement extends HTMLElement {
  /** It takes the place of the attribute `src`. It is copied, and is ignored if it equals the last. */
  get data(): Data | null;
  set data(data: Data | null | undefined);
  /** Only these columns are used as scores. Without them, the scores are inferred. */
  get scores(): string[] | null;
  set scores(names: readonly string[] | string | null | undefined);
  /** Reading gives the selected model's threshold. Setting moves every model's, unless it is prespecified. */
  get threshold(): number | null;
  set threshold(threshold: number | string | null | undefined);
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

/** Other props, such as `ref` and `style`, are not checked, because these types must also work without React's. */
export interface RocExplorerProps {
  src?: string;
  label?: string;
  positive?: string;
  panels?: string;
  data?: Data | null;
  scores?: readonly string[] | string | null;
  threshold?: number | string | null;
  onchange?: (event: ChangeEvent) => void;
  [other: string]: unknown;
}

// @ts-ignore A project may have React without its types.
declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "roc-explorer": RocExplorerProps;
    }
  }
}
