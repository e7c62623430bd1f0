// The results, as Markdown.

import { type Row, type Run, WAYS, type Way } from '../page/results.js';

/** How many times as fast as each of PixiJS's ways twinpipe must be. */
const TARGETS: Record<Way, number> = { sprites: 8, ParticleContainer: 2, 'render group': 1 };

/** The runs share a backend. */
export function report(runs: Run[]): string {
  const [{ backend, adapter }] = runs;
  const parts = [times, costs, targets, notes].map((part) => part(runs));
  return [`## ${backend}`, `Adapter: ${adapter}.`, ...parts].join('\n\n');
}

/** Each contender's CPU time on each workload. */
function times(runs: Run[]): string {
  const ways = WAYS.filter((way) => runs.some((run) => pixi(run, way)));
  const names = [...pipelines(runs), ...ways.map((way) => `PixiJS ${way}`)];
  const cell = (row?: Row): string => {
    if (!row) return '';
    return row.agrees ? `${number(row.median)} (${number(row.worst)})` : 'wrong picture';
  };
  const lines = runs.map((run) => {
    const rows = [...run.ours, ...ways.map((way) => pixi(run, way))];
    return [title(run), String(run.nodes), String(run.frames), ...rows.map(cell)];
  });
  return table(['CPU ms: median (worst)', 'size', 'frames', ...names], lines);
}

/** Where twinpipe's time goes. */
function costs(runs: Run[]): string {
  const phases = runs[0].ours[0].phases.map(([name]) => `${name} ms`);
  const line = (run: Run, row: Row): string[] => {
    const figures = [row.draws, row.uploadBytes / 1000, ...row.phases.map(([, median]) => median)];
    return [title(run), row.name, ...(row.agrees ? figures.map(number) : [])];
  };
  const lines = runs.flatMap((run) => run.ours.map((row) => line(run, row)));
  return table(['workload', 'drawn by', 'draws', 'upload kB', ...phases], lines);
}

/** Each target, with each pipeline's ratio. */
function targets(runs: Run[]): string {
  const lines = runs.flatMap((run) => {
    return run.pixi.map((theirs) => {
      const least = TARGETS[theirs.name as Way];
      const target = `≥ ${least}× as fast as ${nameOf(run, theirs)}`;
      return [title(run), target, ...run.ours.map((ours) => verdict(ours, theirs, least))];
    });
  });
  return table(['workload', 'tuned target', ...pipelines(runs)], lines);
}

function verdict(ours: Row, theirs: Row, least: number): string {
  if (!ours.agrees || !theirs.agrees || ours.median === 0) return 'not measured';
  const ratio = theirs.median / ours.median;
  return `${ratio >= least ? 'met' : '**missed**'}: ${number(ratio)}`;
}

/** Which sizes are not the targets', and how well the pictures agree. */
function notes(runs: Run[]): string {
  const percent = (share: number): string => `${(100 * share).toFixed(3)}%`;
  const lines: string[] = [];
  let worst = 0;
  for (const run of runs) {
    const note = (text: string): unknown => lines.push(`- ${title(run)}: ${text}.`);
    if (run.nodes !== run.ownSize) note(`its targets are set for a size of ${run.ownSize}`);
    for (const row of rowsOf(run)) {
      if (row.agrees) worst = Math.max(worst, row.pixelsApart);
      else note(`${nameOf(run, row)} DIFFERS in ${percent(row.pixelsApart)} of its pixels`);
    }
  }
  const agreement = `agrees with twinpipe's in all but ${percent(worst)} of its pixels`;
  return [...lines, `- Each picture that has a time ${agreement}.`].join('\n');
}

export function rowsOf(run: Run): Row[] {
  return [...run.ours, ...run.pixi];
}

function pixi(run: Run, way: Way): Row | undefined {
  return run.pixi.find((row) => row.name === way);
}

function pipelines(runs: Run[]): string[] {
  return runs[0].ours.map((row) => row.name);
}

function nameOf(run: Run, row: Row): string {
  return run.ours.includes(row) ? row.name : `PixiJS ${row.name}`;
}

function title(run: Run): string {
  return `\`${run.workload}\``;
}

/** A whole number as it is; any other with three significant digits, or all of its whole ones. */
function number(value: number): string {
  return Number.isInteger(value) || value >= 100 ? value.toFixed(0) : value.toPrecision(3);
}

/** A line that is short gets empty cells. */
function table(names: string[], lines: string[][]): string {
  const line = (cells: string[]): string => `| ${names.map((_, at) => cells[at]).join(' | ')} |`;
  return [names, names.map(() => '---'), ...lines].map(line).join('\n');
}
