import { lazy, type ReactElement, use, useState } from 'react';
import { BREAK_IT_LABEL } from '../break-it/label.ts';
import { Popup } from '../common/popup.tsx';
import { useMediaQuery } from '../common/use-media-query.ts';
import { helpAddressOf } from '../manual/addresses.ts';
import { useController, useLab } from '../state/hooks.ts';
import { PreferencesContext, usePreferences } from '../state/preferences.ts';
import { defineText, useText } from '../text/text.ts';
import { useSystemTheme } from '../theme/use-system-theme.ts';
import { Boundary } from './boundary.tsx';
import { useHasDetails } from './details-switch.tsx';
import { labAt } from './labs.ts';
import { HOME } from './pages.ts';
import { usePlace } from './use-navigation.ts';
import '../actions/actions.css';

const Presenter = lazy(() => import('../lessons/presenter.tsx'));

const DIALOGS = {
  breakIt: lazy(() => import('../break-it/break-it-dialog.tsx')),
  scenario: lazy(() => import('../editor/scenario-editor.tsx')),
  seeds: lazy(() => import('../lessons/seeds/seeds-dialog.tsx')),
  share: lazy(() => import('../share/share-dialog.tsx')),
  work: lazy(() => import('../storage/work-dialog.tsx')),
};

const TEXT = defineText({
  en: {
    tools: 'Tools',
    breakIt: [BREAK_IT_LABEL.en.breakIt, BREAK_IT_LABEL.en.hint],
    present: ['Present', 'Large type for a projector, and little but the picture'],
    scenario: ['Scenario', 'Read or edit the file that this lab runs'],
    seeds: ['Many seeds', 'Run it again and again, and see how much is luck'],
    work: ['My work', 'Start this lab afresh, or go back to earlier work'],
    theme: ['Light or dark', 'Switch to the other theme'],
    help: ['Help', 'The manual, at the page about this'],
    glossary: ['Glossary', 'What each term means, with an example'],
    share: ['Share', 'A link to this moment, or the run as a file'],
  },
  zh: {
    tools: '工具',
    breakIt: [BREAK_IT_LABEL.zh.breakIt, BREAK_IT_LABEL.zh.hint],
    present: ['演示', '适合投影的大字号，只保留图'],
    scenario: ['场景', '查看或编辑本实验运行的文件'],
    seeds: ['批量模拟', '反复运行多次，看看运气占多少'],
    work: ['我的存档', '从头开始本实验，或回到之前的存档'],
    theme: ['浅色或深色', '切换到另一种主题'],
    help: ['帮助', '打开手册中对应的一页（手册为英文）'],
    glossary: ['术语表', '每个术语的含义和例子'],
    share: ['分享', '指向此刻的链接，或把本次运行存为文件'],
  },
});

type ToolName = Exclude<keyof typeof TEXT.en, 'tools' | 'help' | 'glossary'>;

/** Share has a button of its own, and the other tools are in a menu. With the details open, a wide bar has buttons for them too. */
export function Tools(): ReactElement {
  const text = useText(TEXT);
  const { page } = usePlace();
  const { store } = useController();
  const isLabPage = page.scenario !== undefined && page !== HOME;
  const switchTheme = useThemeSwitch();
  const hasLab = useLab(({ frame, isOpening }) => frame !== undefined && !isOpening) && isLabPage;
  // Present and Many seeds would show the challenge as it was given, and not the student's answer.
  const hasRun = useLab(({ frame }) => !frame?.scenario.challenge) && hasLab;
  const canPresent = page.scenario ? hasRun : labAt(page.id) !== undefined;
  const isPresenting = useLab((state) => state.isPresenting);
  const isWide = useMediaQuery('(width >= 1100px)');
  const hasDetails = useHasDetails();
  const isLesson = useLab(({ frame }) => frame?.scenario.lesson !== undefined);
  const hasButtons = hasDetails && hasLab && isWide;
  const [dialog, setDialog] = useState<keyof typeof DIALOGS>();
  const Dialog = dialog && DIALOGS[dialog];
  const names: ToolName[] = [
    ...(canPresent ? (['present'] as const) : []),
    ...(hasLab ? (['scenario'] as const) : []),
    ...(hasRun ? (['seeds'] as const) : []),
    ...(['lessons', 'glossary', 'help'].includes(page.id) ? [] : (['work'] as const)),
  ];
  // Break it has its button under the picture.
  const listed: ToolName[] = [...(hasRun && !isLesson ? (['breakIt'] as const) : []), ...names, 'theme'];
  const pick = (name: ToolName): void => {
    if (name === 'theme') switchTheme();
    else if (name === 'present') store.setState({ isPresenting: true });
    else setDialog(name);
  };
  const button = (name: ToolName): ReactElement => (
    <button key={name} className="button quiet" title={text[name][1]} onClick={() => pick(name)}>
      {text[name][0]}
    </button>
  );
  return (
    <>
      {hasButtons && names.map(button)}
      {hasLab && button('share')}
      <Popup label={text.tools} className="button quiet">
        {(close) => (
          <div className="offer-group tools-menu">
            {listed.map((name) => (
              <button key={name} aria-label={text[name][0]} onClick={() => (close(), pick(name))}>
                <b>{text[name][0]}</b> <span className="muted">{text[name][1]}</span>
              </button>
            ))}
            {(['help', 'glossary'] as const).map((name) => (
              <a
                key={name}
                href={name === 'help' ? helpAddressOf(page.id) : '#/glossary'}
                aria-label={text[name][0]}
                onClick={close}
              >
                <b>{text[name][0]}</b> <span className="muted">{text[name][1]}</span>
              </a>
            ))}
          </div>
        )}
      </Popup>
      {isPresenting && (canPresent || isLabPage) && (
        <Boundary onClose={() => store.setState({ isPresenting: false })}>
          <Presenter hasTimeline={hasLab} />
        </Boundary>
      )}
      {Dialog && (
        <Boundary key={`${dialog} dialog`} onClose={() => setDialog(undefined)}>
          <Dialog onClose={() => setDialog(undefined)} />
        </Boundary>
      )}
    </>
  );
}

/** Goes to the theme that the system does not have, and then back to following the system. */
function useThemeSwitch(): () => void {
  const preferences = use(PreferencesContext);
  const theme = usePreferences((all) => all.theme);
  const otherTheme = useSystemTheme() === 'dark' ? 'light' : 'dark';
  return () => preferences.setState({ theme: theme ? undefined : otherTheme });
}
