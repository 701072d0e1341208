// Turns a rule file's colours, which are often pure ones, into those of paint and stone.

const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

function channels(hex) {
  return [1, 3, 5].map((start) => parseInt(hex.slice(start, start + 2), 16) / 255);
}

function toHsl(hex) {
  const [red, green, blue] = channels(hex);
  const [most, least] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  const light = (most + least) / 2;
  const hue = (Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI;
  return [hue, most === least ? 0 : (most - least) / (1 - Math.abs(2 * light - 1)), light];
}

function isPale(hex) {
  const [red, green, blue] = channels(hex);
  return 0.3 * red + 0.59 * green + 0.11 * blue > 0.6;
}

/** CSS variables: `--paint` to fill with, `--on-paint` to write on that, `--dye` for paper. */
export function tones(hex) {
  if (!hex) return {};
  let [hue, saturation, light] = toHsl(hex);
  if (hue < -100 && hue > -135) hue -= 18; // a screen's pure blue is nearly violet
  if (saturation < 0.05 && light > 0.9) [hue, saturation] = [44, 0.45];
  const pale = isPale(hex);
  const hsl = (most, low, high) =>
    `hsl(${hue} ${100 * Math.min(saturation, most)}% ${100 * clamp(light, low, high)}%)`;
  return {
    "--paint": pale ? hsl(0.78, 0.54, 0.91) : hsl(0.58, saturation ? 0.34 : 0.15, 0.46),
    "--on-paint": pale ? "#2c2117" : "#fbf3df",
    "--dye": hsl(0.72, 0.16, pale ? 0.35 : 0.41),
  };
}
