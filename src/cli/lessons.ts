import type { Command } from 'commander';
import { aligned } from './table.ts';

export function addLessons(program: Command): void {
  program
    .command('lessons')
    .description('list the lessons, whose ids serve as scenarios')
    .option('--json', 'print them as JSON')
    .action(list);
}

async function list({ json }: { json?: boolean }): Promise<void> {
  const { outlines } = await import('../lessons/outline.ts');
  const lessons = (await outlines()).map(({ id, title }) => ({ id, title: title.en }));
  const lines = aligned(lessons.map(({ id, title }) => [id, title]));
  console.log(json ? JSON.stringify(lessons) : lines.join('\n'));
}
