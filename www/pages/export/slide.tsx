import type { JSX } from "preact";
import { FigurePicker } from "./figure-picker.tsx";
import { Sharing } from "./sharing.tsx";
import type { Exported } from "./use-exported.ts";

export function ForSlide(exported: Exported): JSX.Element {
  return (
    <>
      <FigurePicker medium="slide" exported={exported} />
      <Sharing host={exported.host} open={exported.open} />
    </>
  );
}
