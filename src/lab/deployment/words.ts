/** A sentence that both the command line and the page show, so it carries its own translation. */
export interface Words {
  en: string;
  zh: string;
}

export function say(en: string, zh: string): Words {
  return { en, zh };
}

export function joined(...sentences: Words[]): Words {
  return say(sentences.map(({ en }) => en).join(' '), sentences.map(({ zh }) => zh).join(''));
}
