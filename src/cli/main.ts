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

// Not a catch: under `serve` a run can outgrow its limits in any callback.
process.on('uncaughtException', (error) => {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : BAD_INPUT);
  console.error(error instanceof InputError ? error.message : error);
  process.exit(error instanceof InputError ? BAD_INPUT : 1);
});

await program.parseAsync();
