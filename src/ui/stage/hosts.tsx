import { sort } from 'd3';
import { memo, type ReactElement } from 'react';
import type { MemberState } from '../../lab/history/member-state.ts';
import { outlinesRound, pathOf, routeBetween } from './geometry.ts';
import { hasWords, type Layout } from './layout.ts';

interface HostsProps {
  hosts: ReadonlyMap<string, readonly MemberState[]>;
  layout: Layout;
}

const namesIn = ({ hosts }: HostsProps): string =>
  JSON.stringify([...hosts.values()].map((members) => members.map(({ name }) => name)));

/** One outline round the nodes of each shared host. Where others stand between them, a band joins its parts. */
export const Hosts = memo(
  function HostOutlines({ hosts, layout }: HostsProps): ReactElement {
    const isWorded = hasWords(layout);
    const shapes = [...hosts].map(([host, members]) => {
      const names = members.map(({ name }) => name);
      const outlines = outlinesRound(layout, names, 0, isWorded ? 1.15 : 0);
      const bands = (outlines.length > 1 ? names.slice(1) : []).flatMap(
        (name, index) => routeBetween(layout, names[index], name) ?? [],
      );
      return {
        host,
        outline: outlines.map((each) => `M${each.join('L')}Z`).join(''),
        band: bands.map(pathOf).join(''),
      };
    });
    return (
      <svg className="stage-layer" aria-hidden="true">
        {sort(shapes, ({ band }) => band !== '').map(({ host, outline, band }) => (
          <g key={host} className="stage-host" data-host={host} data-worded={isWorded}>
            {['edge', 'fill'].map((part) => (
              <g key={part} data-part={part}>
                <path d={outline} />
                <path d={band} fill="none" />
              </g>
            ))}
          </g>
        ))}
      </svg>
    );
  },
  (before, after) => before.layout === after.layout && namesIn(before) === namesIn(after),
);
