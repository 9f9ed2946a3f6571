// Stacked bars over time. Widths are percentages, so the chart fits any window and its text keeps its size.
import { periodsOf, sumOf } from "./breakdown.ts";
import { type Markup, markup } from "./markup.ts";

const MAX_BARS = 45;
const MAX_LABELS = 7;
const [TOP, BASE, HEIGHT] = [10, 160, 184];

export interface Series<Day> {
  readonly name: string;
  /** The class that gives it its colour. */
  readonly style: string;
  amount(day: Day): number;
}

/** A round number of at least `most`, whose half is whole. */
function ceilingOf(most: number): number {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(most / 2)));
  return 2 * power * Math.ceil(most / 2 / power);
}

export function barChart<Day extends { day: string }>(
  title: string,
  days: readonly Day[],
  all: readonly Series<Day>[],
): Markup | undefined {
  const series = all.filter(({ amount }) => sumOf(days, amount) > 0);
  if (series.length === 0) return undefined;
  const { unit, periods } = periodsOf(days, MAX_BARS);
  const stacks = periods.map(({ days }) => series.map(({ amount }) => sumOf(days, amount)));
  const ceiling = ceilingOf(Math.max(...stacks.map((stack) => sumOf(stack, Number))));
  const y = (amount: number) => +(BASE - (BASE - TOP) * amount / ceiling).toFixed(1);
  const slot = 100 / Math.max(periods.length, MAX_LABELS);
  const x = (slots: number) => `${(slots * slot).toFixed(2)}%`;

  const grid = [0, ceiling / 2, ceiling].map((amount) =>
    markup`<line x2="100%" y1="${y(amount)}" y2="${y(amount)}"/>
<text x="-8" y="${y(amount) + 4}" text-anchor="end">${amount}</text>`
  );
  const bars = periods.map(({ start }, i) => {
    let below = 0;
    const parts = series.map(({ name, style }, n) => {
      const amount = stacks[i][n];
      const [bottom, top] = [y(below), y(below += amount)];
      return amount > 0 &&
        markup`<rect class="${style}" x="${x(i + 0.15)}" width="${x(0.7)}" y="${top}"
height="${(bottom - top).toFixed(1)}"><title>${start}: ${amount} ${name}</title></rect>`;
    });
    const label = i % Math.ceil(periods.length / MAX_LABELS) === 0 &&
      markup`<text x="${x(i + 0.5)}" y="${HEIGHT - 6}" text-anchor="middle">${
        start.slice(5)
      }</text>`;
    return [parts, label];
  });
  const legend = series.map(({ name, style }) =>
    markup`<span><i class="${style}"></i>${name}</span>`
  );
  return markup`<figure><figcaption><b>${title}, by ${unit}</b>${legend}</figcaption>
<svg role="img" aria-label="${title}, by ${unit}" height="${HEIGHT}">${grid}${bars}</svg></figure>`;
}
