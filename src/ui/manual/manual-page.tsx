import { type ReactElement, useState } from 'react';
import { GROUPS, PAGES } from 'virtual:manual';
import { Icon } from '../common/icon.tsx';
import { useText } from '../text/text.ts';
import { Article, elementIdOf } from './article.tsx';
import type { ManualPage as Page } from './document.ts';
import { searchManual, sectionsOf } from './search.ts';
import { MANUAL_TEXT } from './text.ts';
import { useReading } from './use-reading.ts';
import './manual.css';

const SECTIONS = PAGES.flatMap(sectionsOf);

const addressOf = (page: { id: string }, heading?: { id: string }): string =>
  `#/help/${page.id}${heading ? `/${heading.id}` : ''}`;
const pageAt = ([id]: string[]): Page | undefined => PAGES.find((page) => page.id === id);

/** `#/help` lists the pages, `#/help/PAGE` is one of them, and `#/help/PAGE/HEADING` a place in it. */
export default function ManualPage(): ReactElement {
  const text = useText(MANUAL_TEXT);
  const { path, query, setQuery } = useReading(
    (parts) => pageAt(parts)?.title ?? text.manual,
    ([, headingId]) => elementIdOf(headingId),
  );
  const page = pageAt(path);
  const isSearching = query.trim() !== '';
  return (
    <div className="manual">
      <div className="manual-side">
        <input
          className="field"
          type="search"
          aria-label={text.search}
          placeholder={text.search}
          value={query}
          onChange={(event) => setQuery(event.target.value)}
        />
        <Contents current={page} />
      </div>
      <div className="manual-body panel">
        {text.inEnglish && (
          <p className="manual-note">
            {text.inEnglish} <a href="#/glossary">{text.glossary}</a>
          </p>
        )}
        {isSearching ? (
          <Results query={query} />
        ) : page ? (
          <Article key={page.id} page={page} />
        ) : (
          <Overview missing={path[0]} />
        )}
      </div>
    </div>
  );
}

/** The groups, the pages of the open page's group, and that page's headings. On a phone it folds into a button. */
function Contents({ current }: { current: Page | undefined }): ReactElement {
  const text = useText(MANUAL_TEXT);
  const [isOpen, setOpen] = useState(false);
  const headings = SECTIONS.flatMap(({ page, heading }) => (page === current && heading ? [heading] : []));
  return (
    <>
      <button className="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Icon name="menu" />
        {text.contents}
      </button>
      <nav
        aria-label={text.contents}
        data-open={isOpen}
        onClick={({ target }) => target instanceof HTMLAnchorElement && setOpen(false)}
      >
        <a href="#/help" aria-current={current ? undefined : 'page'}>
          {text.manual}
        </a>
        {GROUPS.map((group) => {
          const isCurrent = group.entries.some(({ id }) => id === current?.id);
          return (
            <details key={`${group.title} ${current?.id}`} open={isCurrent} lang="en">
              <summary>{group.title}</summary>
              <ul>
                {group.entries.map((page) => (
                  <li key={page.id}>
                    <a href={addressOf(page)} aria-current={page.id === current?.id ? 'page' : undefined}>
                      {page.title}
                    </a>
                    {page.id === current?.id && (
                      <ul>
                        {headings.map((heading) => (
                          <li key={heading.id}>
                            <a href={addressOf(page, heading)}>{heading.title}</a>
                          </li>
                        ))}
                      </ul>
                    )}
                  </li>
                ))}
              </ul>
            </details>
          );
        })}
        <a href="#/glossary">{text.glossary}</a>
      </nav>
    </>
  );
}

const groupIdOf = (index: number): string => elementIdOf(`group-${index}`);

function goToGroup(index: number): void {
  const heading = document.getElementById(groupIdOf(index));
  heading?.scrollIntoView();
  heading?.focus();
}

function Overview({ missing }: { missing: string | undefined }): ReactElement {
  const text = useText(MANUAL_TEXT);
  return (
    <>
      <h2>{text.manual}</h2>
      {missing && <p role="alert">{text.noPage(missing)}</p>}
      <div className="manual-readers" lang="en">
        {GROUPS.map(({ title }, index) => (
          <button key={title} className="button" onClick={() => goToGroup(index)}>
            {title}
          </button>
        ))}
      </div>
      {GROUPS.map(({ title, about, entries }, index) => (
        <section key={title} className="manual-group" lang="en">
          <h3 id={groupIdOf(index)} tabIndex={-1}>
            {title}
          </h3>
          <p>{about}</p>
          <ul className="manual-list">
            {entries.map((page) => (
              <li key={page.id}>
                <a href={addressOf(page)}>
                  <b>{page.title}</b> <span>{page.summary}</span>
                </a>
              </li>
            ))}
          </ul>
        </section>
      ))}
    </>
  );
}

function Results({ query }: { query: string }): ReactElement {
  const text = useText(MANUAL_TEXT);
  const found = searchManual(SECTIONS, query);
  return (
    <>
      <p role="status">{found.length > 0 ? text.count(found.length) : text.nothing(query.trim())}</p>
      <ul className="manual-list" lang="en">
        {found.map(({ page, heading, excerpt }) => (
          <li key={addressOf(page, heading)}>
            <a href={addressOf(page, heading)}>
              <b>
                {page.title}
                {heading && ` › ${heading.title}`}
              </b>{' '}
              <span>
                {excerpt.map((piece, index) => (index % 2 === 1 ? <mark key={index}>{piece}</mark> : piece))}
              </span>
            </a>
          </li>
        ))}
      </ul>
    </>
  );
}
