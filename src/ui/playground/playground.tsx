import type { ReactElement } from 'react';
import { Workbench } from '../app/workbench.tsx';
import { Chooser } from './chooser.tsx';
import './playground.css';

/** Any topology, with the console given the room. */
export default function Playground(): ReactElement {
  return (
    <Workbench variant="playground">
      <Chooser />
    </Workbench>
  );
}
