import { COMPOSE_WHY } from '../compose-reasons.ts';
import type { Field } from '../compose/field.ts';
import { type Files, linesOf, normalPath, type SourceFile } from '../files.ts';
import type { Findings } from '../instance.ts';
import { textAt } from '../shell/text.ts';
import { isKnown, spelledOut } from '../variables.ts';
import type { Budget } from './budget.ts';
import { built } from './dockerfile.ts';
import type { ContainerFiles } from './file-system.ts';
import type { Service } from './fleet.ts';
import { onlyRecipeIn, recipeOf } from './hand-built.ts';
import { type Image, imageNamed, soundsLikeRedis } from './images.ts';

/** A service that only names an image may mean one that another service builds, or that a person does. */
export function imageOf(
  { name: serviceName, field, project }: Service,
  { files, report }: Findings,
  newFiles: () => ContainerFiles,
  budget: Budget,
): Image {
  const { text = '', place, origin } = field.get('image');
  const services = project.services.map(([, each]) => each);
  const namesakes = services.filter((other) => text && other.get('image').text === text);
  let build = [field, ...namesakes].map((each) => each.get('build')).find(({ exists }) => exists);
  if (!build) {
    if (!text && !field.has('provider') && !report.lacksFiles)
      report.add('refused', field.place, 'image', COMPOSE_WHY.noImage);
    const isStrange = (name = ''): boolean =>
      isKnown(name) && imageNamed({ value: name, place }, newFiles()).maker === 'other';
    const isStrangeRedis = (name = ''): boolean => soundsLikeRedis(name) && isStrange(name);
    const isOnlyOne =
      isStrangeRedis(text) &&
      services.every(
        (each) => namesakes.includes(each) || each.has('build') || !isStrangeRedis(each.get('image').text),
      );
    const mayBeRedis = isStrangeRedis(text) || (soundsLikeRedis(serviceName) && isStrange(text));
    const spares = mayBeRedis ? spareDockerfiles(origin.folder, services, files) : [];
    const recipe =
      recipeOf(text, spares, files) ?? (isOnlyOne ? onlyRecipeIn(origin.folder, spares) : undefined);
    if (!recipe) return imageNamed({ value: spelledOut(text), place }, newFiles());
    report.add('assumed', place, `image: ${text}`, COMPOSE_WHY.builtFrom(recipe.dockerfile.name));
    build = field.get('image').asMapping({
      context: relativePath(origin.folder, recipe.context),
      dockerfile: relativePath(recipe.context, recipe.dockerfile.path),
    });
  }
  const inline = build.get('dockerfile_inline');
  const [folder, path] = [build.get('context').origin.folder, dockerfilePathOf(build)];
  const file = inline.exists
    ? undefined
    : (files.find(folder, path) ?? files.find(folder, path.replace(/Dockerfile$/, 'dockerfile')));
  const lines = inline.text === undefined ? file && linesOf(file) : textAt(inline.place, inline.text);
  const image = lines && built(build, files.counted(lines), newFiles, budget);
  if (image) return image;
  const unbuilt = imageNamed({ value: '', place: build.place }, newFiles());
  unbuilt.files.missing.push({ base: '', source: path, place: build.place });
  return unbuilt;
}

function dockerfilePathOf(build: Field): string {
  return normalPath(build.get('context').text ?? '.', build.get('dockerfile').text ?? 'Dockerfile');
}

/** Those that are about Redis, and that no service builds. */
function spareDockerfiles(folder: string, services: readonly Field[], files: Files): SourceFile[] {
  const taken = services
    .filter((each) => each.has('build'))
    .map((each) => normalPath(folder, dockerfilePathOf(each.get('build'))));
  return files
    .ofKind('dockerfile')
    .filter(({ path, text }) => !taken.includes(path) && /redis|valkey/i.test(text));
}

function relativePath(folder: string, path: string): string {
  const [from, to] = [folder, path].map((each) => each.split('/').filter(Boolean));
  const sharedCount = [...from, undefined].findIndex(
    (step, index) => step === undefined || step !== to[index],
  );
  return ['.', ...from.slice(sharedCount).map(() => '..'), ...to.slice(sharedCount)].join('/');
}
