// A chat or a social site shows this picture beside a link to a lesson.
import { renderToString } from "preact-render-to-string";

/** This is the size that Open Graph's readers recommend. */
export const PREVIEW = { width: 1200, height: 630 };
const [LINE_LETTERS, LINE_HEIGHT] = [17, 66];

export function previewSvg(title: string, picture: string): string {
  const lines = title.match(new RegExp(`\\S.{0,${LINE_LETTERS - 1}}(?=\\s|$)`, "g")) ?? [];
  const top = (PREVIEW.height - LINE_HEIGHT * lines.length) / 2;
  const placed = picture.replace(
    /<svg width="\d+" height="\d+"/,
    '<svg x="580" y="30" width="590" height="570"',
  );
  return renderToString(
    <svg xmlns="http://www.w3.org/2000/svg" {...PREVIEW} font-family="Inter">
      <title>{title}</title>
      <rect {...PREVIEW} fill="#fff" />
      <text x={50} y={top} font-size={30} fill="#5b34c4">
        ROC Explorer
      </text>
      {lines.map((line, at) => (
        <text key={at} x={50} y={top + LINE_HEIGHT * (at + 1)} font-size={54} fill="#17181d">
          {line}
        </text>
      ))}
      <g dangerouslySetInnerHTML={{ __html: placed }} />
    </svg>,
  );
}
