// A figure carries its font, so that it looks the same on a computer that lacks it.
import font from "../../font/inter.woff2?inline";

const STYLE = `<style>@font-face{font-family:BundledInter;font-weight:400 700;src:url(${font})}</style>`;

export function withFont(svg: string): string {
  return svg.replace(/<svg[^>]*>/, (start) => `${start}\n${STYLE}`);
}
