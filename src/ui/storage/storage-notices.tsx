import type { ReactElement } from 'react';
import { useStore } from 'zustand';
import { useNavigation, useNavigationState } from '../app/use-navigation.ts';
import { Icon } from '../common/icon.tsx';
import { useText } from '../text/text.ts';
import { storageStatus } from './storage-status.ts';
import { NOTICE_TEXT } from './notice-text.ts';
import './storage.css';

/** Says what is not being kept, and why the lab on the page may not be the one that was expected. */
export function StorageNotices(): ReactElement {
  const text = useText(NOTICE_TEXT);
  const navigation = useNavigation();
  const arrival = useNavigationState((state) => state.arrival);
  const { database, local } = useStore(storageStatus);
  const problem = (database && text.database[database]) ?? (local && text.local[local]);
  return (
    <>
      {problem && (
        <p className="storage-notice" data-tone="fault" role="alert">
          {problem}
        </p>
      )}
      {arrival && (
        <p
          className="storage-notice"
          data-tone={arrival === 'resumed' || arrival === 'sourceChanged' ? 'plain' : 'suspicion'}
          role="note"
        >
          <span>{text.arrivals[arrival]}</span>
          {arrival === 'resumed' && (
            <button className="button" onClick={() => void navigation.startAfresh()}>
              {text.afresh}
            </button>
          )}
          <button
            className="button quiet icon-only"
            aria-label={text.dismiss}
            onClick={() => navigation.store.setState({ arrival: undefined })}
          >
            <Icon name="kill" />
          </button>
        </p>
      )}
    </>
  );
}
