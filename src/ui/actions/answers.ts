import type { Answers, Field, FieldName, Offer, Refusal } from './offer.ts';
import type { RefusalText } from './refusal-text.ts';

export type Values = Partial<Record<FieldName, string | boolean>>;

/** Keys and config values are taken as they are. Elsewhere, full-width digits and commas count as plain ones. */
const VERBATIM: FieldName[] = ['key', 'value'];

export function answersOf(fields: readonly Field[], values: Values): Answers {
  const answers: Answers = {};
  for (const { name, initial } of fields) {
    const value = values[name] ?? initial;
    const typed = value === false ? '' : String(value).trim();
    if (typed) answers[name] = VERBATIM.includes(name) ? typed : typed.normalize('NFKC');
  }
  return answers;
}

export function namesIn(list = ''): string[] {
  return list.split(/[\s,、]+/).filter(Boolean);
}

/** Reads 5000, 5,000 and 10%. Anything else is passed on as it was typed, for the lab to refuse. */
export function numberIn(typed = ''): number {
  const [, digits, percent] = /^(\d{1,3}(?:,\d{3})+|\d*\.?\d+)\s*(%?)$/.exec(typed) ?? [];
  return digits ? Number(digits.replaceAll(',', '')) / (percent ? 100 : 1) : (typed as unknown as number);
}

export function numbersIn(answers: Answers): Record<string, number> {
  return Object.fromEntries(
    Object.entries(answers).flatMap(([name, typed]) => (typed ? [[name, numberIn(typed)]] : [])),
  );
}

/** Why the offer cannot be taken with these answers, as far as the page can tell. */
export function refusalOf(
  offer: Pick<Offer, 'fields' | 'refuse'>,
  answers: Answers,
  text: RefusalText,
): Refusal | undefined {
  const typedFields = (offer.fields ?? []).filter(({ initial }) => typeof initial === 'string');
  const blanks = typedFields.filter(({ name }) => answers[name] === undefined);
  const missing = blanks.find(({ isOptional }) => !isOptional);
  if (missing) return { field: missing.name, message: text.blank };
  if (blanks.length > 0 && blanks.length === typedFields.length) return { message: text.allBlank };
  return offer.refuse?.(answers, text);
}

/** Tells the lab's first objection to an action, such as `rate: expected a number from 0 to 9`, in the dialog's own terms. */
export function refusalFrom({ message }: Error, fields: readonly Field[], text: RefusalText): Refusal {
  const [, path, reason = message] = /^([\w.[\]]+): (.*)/.exec(message) ?? [];
  const field = fields.find(({ name }) => name === path)?.name;
  const [, whole, least, most] = /^expected a (whole )?number from (\S+) to (\S+), but/.exec(reason) ?? [];
  if (field && least) return { field, message: (whole ? text.wholeNumber : text.number)(least, most) };
  if (field && Object.hasOwn(text.formats, field))
    return { field, message: text.formats[field as keyof RefusalText['formats']] };
  return { field, message: text.byLab(reason) };
}
