import { fromText } from '../../sim/bytes.ts';
import { splitWords } from '../../redis/protocol/quoting.ts';
import { clusterCommandOf } from './cluster/commands.ts';
import { Options } from './options.ts';
import { Failure } from '../program.ts';

/** Why redis-cli would refuse that line before it connects to anything. */
export function problemWithCliLine(line: string): string | undefined {
  const words = splitWords(fromText(line));
  if (!words) return 'a quote is left open';
  try {
    const options = new Options(words);
    if (options.has('--cluster') && options.text('--cluster') !== 'help') clusterCommandOf(options);
    return undefined;
  } catch (error) {
    if (error instanceof Failure) return error.message;
    throw error;
  }
}
