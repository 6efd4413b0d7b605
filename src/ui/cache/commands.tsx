import type { ReactElement } from 'react';
import { formatCount } from '../common/format.ts';
import { useProbe } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { describe, REMEDY_TEXT } from './remedy-text.ts';
import { useComparedRuns } from './variants.ts';
import { CACHE_TEXT } from './text.ts';

/** What the remedies that are being compared have asked of Redis. */
export function Commands(): ReactElement {
  const text = useText(CACHE_TEXT);
  const ofRemedies = useText(REMEDY_TEXT);
  const [own, run = own] = useComparedRuns();
  const commands = useProbe('cacheCommands', {}, run.variant) ?? [];
  // A remedy that sends nothing of its own is listed too.
  const chosen = Object.entries(run.remedies).flatMap(([name, isOn]) => (isOn ? name : []));
  const senders = new Set([...chosen, ...commands.map(({ sender }) => sender)]);
  return (
    <div className="cache-commands">
      <header>
        <h2>{run.label}</h2>
        <p className="muted">{text.sent}</p>
      </header>
      {[...senders].map((sender) => {
        const [name, does, price] = describe(ofRemedies, sender);
        const sent = commands.filter((command) => command.sender === sender);
        return (
          <section key={sender} aria-label={name}>
            <div>
              <h2>{name}</h2>
              <p>{does}</p>
              <p className="muted">{price}</p>
            </div>
            <ul>
              {sent.length === 0 && <li className="muted">{text.nothingSent}</li>}
              {sent.map(({ count, line, script, reply }) => (
                <li key={line.split(' ')[0]}>
                  <b>{formatCount(count)}×</b>
                  <div>
                    <code>{line}</code> <code className="muted">→ {reply}</code>
                    {script && <pre>{script}</pre>}
                  </div>
                </li>
              ))}
            </ul>
          </section>
        );
      })}
    </div>
  );
}
