import { IMPORT_LIMITS, PastLimit } from '../limits.ts';
import type { Text } from '../shell/text.ts';
import { unknownValue } from '../variables.ts';

/** An empty line takes about as much work as so many characters. */
const LINE_COST = 20;

/** What all the scripts of one import have used between them. */
export class Budget {
  private commandCount = 0;
  private characterCount = 0;
  private unknownCount = 0;

  /** Without a text, it counts a command. */
  spend(text?: Text | string): void {
    const { scriptCommands, scriptCharacters } = IMPORT_LIMITS;
    if (text === undefined) this.commandCount++;
    else if (typeof text === 'string') this.characterCount += text.length;
    else for (const line of text) this.characterCount += line.text.length + LINE_COST;
    if (this.commandCount > scriptCommands) throw new PastLimit('words of scripts', scriptCommands);
    if (this.characterCount > scriptCharacters)
      throw new PastLimit('characters that scripts handle', scriptCharacters);
  }

  unknownOutput(): string {
    return unknownValue(`output${++this.unknownCount}`);
  }
}
