import { createRoot } from 'react-dom/client';
import { createLab } from 'redscope';
import 'redscope/embed';
import { RedscopeLab } from 'redscope/react';

const [fromWidget, fromApi] = document.querySelectorAll('output');
const SCRIPT = ['EVAL', 'return 6 * 7', 0];

const own = await createLab({ version: 1, topology: { mode: 'standalone' } });
fromApi.value = JSON.stringify(await own.command('m1', SCRIPT));

createRoot(document.getElementById('root') as HTMLElement).render(
  <RedscopeLab
    scenario={{ version: 1, topology: { mode: 'standalone' } }}
    eager
    onReady={(lab) =>
      void lab.command('m1', SCRIPT).then((reply) => (fromWidget.value = JSON.stringify(reply)))
    }
  />,
);

// @ts-expect-error The types are real, not `any`.
export const refused = <RedscopeLab scenario={{ version: 1, topology: { mode: 'ring' } }} />;
