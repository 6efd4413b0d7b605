import { cross, pairs, range } from 'd3';
import { describe, expect, test } from 'vitest';
import { History } from '../../lab/history/history.ts';
import { gossipProbe } from '../../lab/probes/gossip.ts';
import { RECORDERS } from '../../lab/probes/probes.ts';
import { Run } from '../../lab/run.ts';
import { checkScenario } from '../../lab/scenario/check.ts';
import { GOSSIP_LAB } from '../../lessons/gossip.ts';
import { msToNs } from '../../sim/time.ts';
import { letteringOf } from './labels.ts';
import { layOut } from './layout.ts';
import { distanceBetween, pointOn, routeBetween } from './route.ts';
import { outlineOf, sceneOf } from './scene.ts';
import { GRAPH_TEXT } from './text.ts';

const BOXES = {
  laptop: { width: 900, height: 475, em: 15 },
  present: { width: 880, height: 500, em: 20 },
  phone: { width: 365, height: 410, em: 14 },
  half: { width: 380, height: 385, em: 14 },
};

/** From the line through those points to the edge of the nearest circle. */
function clearanceOf(route, circles) {
  const points = pairs(route).flatMap((leg: any) =>
    [0, 0.25, 0.5, 0.75, 1].map((share) => pointOn(leg, share)),
  );
  let least = Infinity;
  for (const circle of circles)
    for (const point of points) least = Math.min(least, distanceBetween(point, circle) - circle.radius);
  return least;
}

describe.each(Object.entries(BOXES))('on the %s', (_, box) => {
  test.each([3, 6, 10, 12, 24, 48, 200])(
    'an arrow among %i nodes keeps clear of all but its ends',
    (count) => {
      const layout = layOut(range(count).map(String), ['n1', 'n2'], box);
      const places = [...layout.places.values()];
      const ends = cross(places, places).filter(([from, to]) => from !== to);
      const stride = Math.ceil(ends.length / (layout.isNamed ? 200 : 1500 / count));
      for (const [from, to] of ends.filter((__, index) => index % stride === 0)) {
        const others = places.filter((place) => place !== from && place !== to);
        const route = routeBetween(from, to, others, layout);
        expect(clearanceOf(route, others)).toBeGreaterThan(places[0].radius * (layout.isNamed ? 0.25 : 0.1));
        expect(distanceBetween(route.at(-1), to)).toBeCloseTo(to.radius, 0);
      }
    },
  );
});

test.each([10, 48])('through both stories of %i nodes, no arrow or label covers a node', async (masters) => {
  const steps = [
    { at: 1000, run: 'CLUSTER MEET 10.0.0.1 6379', node: 'n1' },
    { at: 9000, kill: 'm6' },
  ];
  const run = new Run(checkScenario({ ...GOSSIP_LAB, topology: { ...GOSSIP_LAB.topology, masters }, steps }));
  const history = new History(run, RECORDERS);
  await run.advanceTo(msToNs(20_000));
  const beats = history.moments.ofProbes(new Set(['gossip'])).flatMap((track) => track.items);
  expect(beats.length).toBeGreaterThan(10);
  for (const [{ atMs: nowMs }, box] of cross(beats, Object.values(BOXES))) {
    const answer = gossipProbe.fromJournal({ history, transcript: run.transcript, nowMs }, {});
    const scene = sceneOf(answer, history.members.at(nowMs), layOut(answer.founders, answer.newcomers, box));
    const nodes = [...scene.nodes.values()];
    for (const { from, to, route } of scene.arrows) {
      const others = nodes.filter(({ name }) => name !== from && name !== to);
      expect(
        clearanceOf(
          route,
          others.map((node) => outlineOf(node)),
        ),
      ).toBeGreaterThan(0);
    }
    const { labels } = letteringOf(scene, GRAPH_TEXT.en);
    expect(labels.map(({ key }) => key)).toContain(answer.story.subject);
    for (const [label, node] of cross(labels, nodes)) {
      const across = Math.max(0, Math.abs(label.x - node.x) - label.halfWidth);
      const down = Math.max(0, Math.abs(label.y - node.y) - label.halfHeight);
      expect(Math.hypot(across, down)).toBeGreaterThan(node.radius);
    }
  }
});
