// A page may be dark by its own switch, whatever the system prefers. Its light text shows that it is.

function isLight(colour: string): boolean {
  // A canvas turns a colour of any notation into RGB.
  const context = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!context) return false;
  context.fillStyle = colour;
  context.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = context.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140;
}

/** The probe inherits the page's text colour, and its outline has the text colour of the page's `color-scheme`. */
export function isDark(probe: Element): boolean {
  const { color, outlineColor } = getComputedStyle(probe);
  return [color, outlineColor].some(isLight);
}
