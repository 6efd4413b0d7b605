import { type ReactElement, useState } from 'react';
import type { DeployedNode } from '../../worker/deployment.ts';
import { useText } from '../text/text.ts';
import { shardColour } from '../theme/palette.ts';
import { place, useDeployment } from './store.ts';
import { DEPLOYMENT_TEXT } from './text.ts';

/** Every node lists every host, so the page grows with the square of this. */
const MOST_SHOWN = 150;

function colourOf({ role, shard }: DeployedNode): string {
  if (shard !== undefined) return shardColour(shard);
  return role === 'sentinel' ? 'var(--vote)' : 'var(--muted)';
}

export function Hosts({ nodes }: { nodes: readonly DeployedNode[] }): ReactElement {
  const text = useText(DEPLOYMENT_TEXT);
  const rows = useDeployment((state) => state.drill?.rows);
  const isLocked = useDeployment((state) => state.refusal !== undefined);
  // A node that moves is drawn anew, and would lose the focus.
  const [moved, setMoved] = useState<string>();
  const shown = nodes.slice(0, MOST_SHOWN);
  const hosts = [...new Set(shown.map(({ host }) => host))].sort((a, b) =>
    a.localeCompare(b, 'en', { numeric: true }),
  );
  let number = hosts.length + 1;
  while (hosts.includes(`host-${number}`)) number++;
  const isFatal = (host: string): boolean =>
    rows?.some(({ loss, verdict }) => loss.kind === 'host' && loss.name === host && verdict !== 'recovers') ??
    false;
  return (
    <section className="panel" aria-label={text.hosts}>
      <header>
        <h2>{text.hosts}</h2>
        <p className="muted">{text.hostsHint}</p>
      </header>
      <ul className="deployment-hosts">
        {hosts.map((host) => (
          <li key={host} data-tone={isFatal(host) ? 'fault' : undefined}>
            <h3>
              {text.kinds.host} {host}
              {isFatal(host) && <span className="toned">{text.fatal}</span>}
            </h3>
            {shown
              .filter((node) => node.host === host)
              .map((node) => (
                <div key={node.name} className="deployment-node">
                  <b data-role={node.role} style={{ color: colourOf(node) }}>
                    <span>{node.name}</span>
                  </b>
                  <span>
                    {node.label ?? node.name}
                    <small className="muted">
                      {node.replicaOf ? text.follows(node.replicaOf) : text.roles[node.role]}
                    </small>
                  </span>
                  <select
                    className="field"
                    aria-label={text.hostOf(node.name)}
                    disabled={isLocked}
                    value={host}
                    autoFocus={node.name === moved}
                    onChange={({ target }) => {
                      setMoved(node.name);
                      place({ [node.name]: target.value });
                    }}
                  >
                    {hosts.map((each) => (
                      <option key={each}>{each}</option>
                    ))}
                    <option value={`host-${number}`}>{text.newHost}</option>
                  </select>
                </div>
              ))}
          </li>
        ))}
      </ul>
      {nodes.length > shown.length && <p className="muted">{text.more(nodes.length - shown.length)}</p>}
    </section>
  );
}
