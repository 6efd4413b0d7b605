import { createRoot } from 'react-dom/client';
import 'redscope/embed';
import { RedscopeLab } from 'redscope/react';

const output = document.querySelector('output') as HTMLOutputElement;

createRoot(document.getElementById('root') as HTMLElement).render(
  <RedscopeLab
    scenario={{ version: 1, topology: { mode: 'standalone' } }}
    eager
    onReady={(lab) =>
      void lab
        .command('m1', ['EVAL', 'return 6 * 7', 0])
        .then((reply) => (output.value = JSON.stringify(reply)))
    }
  />,
);

// @ts-expect-error The types are real, not `any`.
export const refused = <RedscopeLab scenario={{ version: 1, topology: { mode: 'ring' } }} />;
