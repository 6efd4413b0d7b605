#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { InputError } from '../lab/scenario/problems.ts';
import { addCompare } from './compare/command.ts';
import { addLessons } from './lessons.ts';
import { addDrill } from './deployment/drill.ts';
import { addExport } from './deployment/export.ts';
import { addImport } from './deployment/import.ts';
import { addOpen } from './open.ts';
import { addRun } from './run.ts';
import { addServe } from './serve/command.ts';

const BAD_INPUT = 2;

const program = new Command('redscope')
  .description('A visual Redis lab. SCENARIO is a YAML or JSON file, or the id of a lesson.')
  .enablePositionalOptions()
  .exitOverride();
for (const add of [addOpen, addRun, addServe, addLessons, addCompare, addImport, addDrill, addExport])
  add(program);

// A reader such as `head` may leave early.
process.stdout.on('error', () => process.exit());

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof InputError) console.error(error.message);
  else if (!(error instanceof CommanderError)) throw error;
  process.exit(error instanceof CommanderError && error.exitCode === 0 ? 0 : BAD_INPUT);
}
