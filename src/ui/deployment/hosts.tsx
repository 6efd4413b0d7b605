import { type ReactElement, useState } from 'react';
import { inNaturalOrder } from '../../shared/natural-order.ts';
import type { DeployedNode } from '../../worker/deployment.ts';
import { useText } from '../text/text.ts';
import { shardColour } from '../theme/palette.ts';
import { arrange } from './importing.ts';
import { lookOf, LOOKS } from './looks.ts';
import { NameField } from './name-field.tsx';
import { useDeployment } from './state.ts';
import { DEPLOYMENT_TEXT } from './text.ts';
import './hosts.css';

/** Every node lists every host, so the page grows with the square of this. */
const MOST_SHOWN = 150;
const DRAGGED_NODE = 'application/x-redscope-node';

function colourOf({ role, shard }: DeployedNode): string {
  if (shard !== undefined) return shardColour(shard);
  return role === 'sentinel' ? 'var(--vote)' : 'var(--muted)';
}

function sorted(names: readonly string[]): string[] {
  return [...new Set(names)].sort(inNaturalOrder);
}

function move(nodes: readonly DeployedNode[], host: string, zones?: Record<string, string>): void {
  arrange({ placement: Object.fromEntries(nodes.map(({ key }) => [key, host])), zones });
}

function useIsFatal(kind: 'host' | 'zone', name: string): boolean {
  return useDeployment(
    ({ drill }) =>
      drill?.report?.rows.some(
        (row) => row.loss.kind === kind && row.loss.name === name && lookOf(row) === LOOKS.fail,
      ) ?? false,
  );
}

/** What every card needs to know of the others. */
interface Layout {
  nodes: readonly DeployedNode[];
  hosts: string[];
  zones: string[];
  newHost: string;
  /** A node that moves is drawn anew, and would lose the focus. */
  focused: string | undefined;
  setFocused: (key: string) => void;
}

export function Hosts({ nodes }: { nodes: readonly DeployedNode[] }): ReactElement {
  const text = useText(DEPLOYMENT_TEXT);
  const [focused, setFocused] = useState<string>();
  const shown = nodes.slice(0, MOST_SHOWN);
  const hosts = sorted(shown.map(({ host }) => host));
  const zones = sorted(shown.map(({ zone = '' }) => zone));
  let number = hosts.length + 1;
  while ([...hosts, ...zones].includes(`host-${number}`)) number++;
  const layout = { nodes, hosts, zones, newHost: `host-${number}`, focused, setFocused };
  const spreadOut = (): void =>
    arrange({ placement: Object.fromEntries(nodes.map(({ key }, index) => [key, `host-${index + 1}`])) });
  return (
    <section className="panel deployment-hosts" aria-label={text.hosts}>
      <header>
        <h2>{text.hosts}</h2>
        <p className="muted">{text.hostsHint}</p>
        {hosts.length === 1 && nodes.length > 1 && (
          <button className="button" onClick={spreadOut}>
            {text.spreadOut}
          </button>
        )}
      </header>
      {zones.map((zone) => (
        <Zone key={zone} zone={zone} layout={layout} />
      ))}
      {nodes.length > shown.length && <p className="muted">{text.more(nodes.length - shown.length)}</p>}
    </section>
  );
}

function Zone({ zone, layout }: { zone: string; layout: Layout }): ReactElement {
  const text = useText(DEPLOYMENT_TEXT);
  const isFatal = useIsFatal('zone', zone);
  const isInZone = (host: string): boolean =>
    layout.nodes.some((node) => node.host === host && (node.zone ?? '') === zone);
  return (
    <div className={zone && 'deployment-zone'} data-fatal={isFatal}>
      {zone && (
        <h3>
          {text.zone} {zone} {isFatal && <em>{text.fatal}</em>}
        </h3>
      )}
      <ul>
        {layout.hosts.filter(isInZone).map((host) => (
          <Host key={host} host={host} zone={zone} layout={layout} />
        ))}
      </ul>
    </div>
  );
}

function Host({ host, zone, layout }: { host: string; zone: string; layout: Layout }): ReactElement {
  const text = useText(DEPLOYMENT_TEXT);
  const { nodes, hosts, zones } = layout;
  const isFatal = useIsFatal('host', host);
  const own = nodes.filter((node) => node.host === host);
  const nodeNames = nodes.map(({ name }) => name);
  return (
    <li
      data-fatal={isFatal}
      onDragOver={(event) => event.dataTransfer.types.includes(DRAGGED_NODE) && event.preventDefault()}
      onDrop={({ dataTransfer }) => {
        const dragged = nodes.filter(({ key }) => key === dataTransfer.getData(DRAGGED_NODE));
        if (dragged.length > 0) move(dragged, host);
      }}
    >
      <div className="deployment-host-names">
        <NameField
          label={text.host}
          fullLabel={text.nameOf(host)}
          value={host}
          taken={[...zones, ...nodeNames.filter((name) => !hosts.includes(name))]}
          onChange={(name) => move(own, name, hosts.includes(name) ? {} : { [name]: zone })}
        />
        <NameField
          label={text.zone}
          fullLabel={text.zoneOf(host)}
          value={zone}
          placeholder={text.noZone}
          taken={[...hosts, ...nodeNames]}
          onChange={(name) => arrange({ zones: { [host]: name } })}
        />
      </div>
      {own.slice(0, MOST_SHOWN).map((node) => (
        <Node key={node.name} node={node} layout={layout} />
      ))}
      {isFatal && <em>{text.fatal}</em>}
    </li>
  );
}

function Node({
  node,
  layout: { hosts, newHost, focused, setFocused },
}: {
  node: DeployedNode;
  layout: Layout;
}): ReactElement {
  const text = useText(DEPLOYMENT_TEXT);
  const { key, name, label = name, role, replicaOf, host } = node;
  return (
    <div
      className="deployment-node"
      draggable
      onDragStart={({ dataTransfer }) => dataTransfer.setData(DRAGGED_NODE, key)}
    >
      <b data-role={role} style={{ color: colourOf(node) }}>
        <span>{name}</span>
      </b>
      <span>
        {label}
        <small className="muted">{replicaOf ? text.follows(replicaOf) : text.roles[role]}</small>
      </span>
      <select
        className="field"
        aria-label={text.hostOf(name)}
        value={host}
        autoFocus={key === focused}
        onChange={({ target }) => {
          setFocused(key);
          move([node], target.value);
        }}
      >
        {hosts.map((each) => (
          <option key={each}>{each}</option>
        ))}
        <option value={newHost}>{text.newHost}</option>
      </select>
    </div>
  );
}
