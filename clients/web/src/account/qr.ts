// It is loaded only to show a QR code, so it imports none of the page.
import { encode } from "uqr";

/** The dark modules as an SVG path, and the length of a side. */
export function qrPath(text: string) {
  const { data, size } = encode(text, { ecc: "M", border: 4 });
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return { path: squares.join(""), size };
}
