/** Brings a part into view on the site. An element must not scroll the page that it is in. */
export function scrollToPart(part?: Element | null): void {
  if (part?.closest("#app")) part.scrollIntoView({ block: "nearest" });
}
