import { create } from 'zustand';
import { persist } from 'zustand/middleware';

/** The lessons that this browser has followed to their last caption. */
export const useProgress = create(persist(() => ({ done: [] as string[] }), { name: 'redscope.progress' }));
