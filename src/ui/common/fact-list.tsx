import { Fragment, type ReactElement } from 'react';
import { Named } from './named.tsx';
import './fact-list.css';

/** Labels beside their values, with members' names in their colours. */
export function FactList({ facts }: { facts: readonly (readonly string[])[] }): ReactElement {
  return (
    <dl className="facts">
      {facts.map(([label, value], index) => (
        <Fragment key={index}>
          <dt>{label}</dt>
          <dd>
            <Named>{value}</Named>
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}
