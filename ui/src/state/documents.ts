import { computed } from '@preact/signals';
import { analysis, call } from './analysis';
import { useAsync } from './query';

/** The members as documents. They are fetched on first use, once for each state of the analysis. */
const documents = computed(() => (analysis.value ? call('documents', {}) : Promise.resolve([])));

export function useDocuments() {
  const promise = documents.value;
  return useAsync([promise], () => promise);
}
