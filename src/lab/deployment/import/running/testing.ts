/** What real servers printed for the collecting commands. `npm run verify -- running --record` renews it. */
const RECORDINGS = import.meta.glob<string>('./recorded/*.txt', {
  query: '?raw',
  import: 'default',
  eager: true,
});

export const recorded = (name: string): string => RECORDINGS[`./recorded/${name}.txt`];

const PROMPT = /^(?=127\.0\.0\.1:\d+> )/m;
export const TRANSCRIPT = recorded('sentinel-redis-7.2');
export const OUTPUTS = TRANSCRIPT.split(PROMPT);
export const PORTS = [...new Set(OUTPUTS.map((output) => output.split(/[:>]/)[1]))];
export const bare = (output: string): string => output.slice(output.indexOf('\n') + 1);
export const outputsOf = (node: number, command = ''): string =>
  OUTPUTS.filter((output) => output.startsWith(`127.0.0.1:${PORTS[node]}> ${command}`)).join('');

/** The same deployment on three machines, each with a server and a sentinel on the usual ports. */
export function onThreeMachines(text: string): string {
  const moved = PORTS.reduce(
    (all, port, index) =>
      all
        .replace(
          new RegExp(`127\\.0\\.0\\.1(?=(:| |,port=|\\r?\\n(master[_-])?port[:\\n])${port})`, 'g'),
          `10.0.0.${(index % 3) + 1}`,
        )
        .replaceAll(port, index < 3 ? '6379' : '26379'),
    text,
  );
  return moved.replace(/^bind\n127\.0\.0\.1/gm, 'bind\n* -::*');
}
