import { readFileSync } from 'node:fs';

const DOC = readFileSync('docs/docs-author/docs-sites.md', 'utf8');

/** What docs/docs-author/docs-sites.md tells a reader to do for one kind of site. */
export interface Recipe {
  commands: string;
  /** By the path in each snippet's first line. */
  files: Record<string, string>;
}

export function recipeUnder(heading: string): Recipe {
  const section = DOC.split(/^## /m).find((each) => each.startsWith(`${heading}\n`)) ?? '';
  const snippets = [...section.matchAll(/^```(\w+)\n([^]*?)^```/gm)];
  const files = snippets.filter(([, language]) => language !== 'sh');
  return {
    commands: snippets.flatMap(([, language, text]) => (language === 'sh' ? text : [])).join(''),
    files: Object.fromEntries(files.map(([, , text]) => [text.split(/\s/)[1], text])),
  };
}

/** Text that HTML, Vue, JSX or a minifier would each like to make something of. */
export const AWKWARD_VALUE = '{{ 1 + 1 }} "a" </script></redscope-lab> &amp; ${x} {% raw %} `价格`  end';
export const AWKWARD_SCENARIO = `version: 1
topology:
  mode: standalone

# <!-- a comment of YAML's, and not of HTML's
steps:
  - at: 0
    node: m1

    run: |-
      SET note '${AWKWARD_VALUE}'`;

/** The doc's own example, and then blocks that are harder on a site. */
export const FRONT_PAGE = `---
title: Failover
---

${/^````md\n([^]*?)^````/m.exec(DOC)?.[1]}
[Go elsewhere](./elsewhere.md)

1. In a list:

    \`\`\`redscope view="keys" at="1s" controls="playback"
${AWKWARD_SCENARIO.replace(/^(?=.)/gm, '    ')}
    \`\`\`

\`\`\`redscope src="/handbook/cluster.yaml" view="gossip" paused
\`\`\`

\`\`\`yaml
ordinary: code
\`\`\`
`;
