/** How the dialog presents the formats. The core says which choices each one takes. */
import type { ExportFormat } from '../../backend';

interface Described {
  group: string;
  title: string;
  about: string;
}

export const FORMATS: Record<ExportFormat, Described> = {
  html: {
    group: 'To read',
    title: 'Web page',
    about: 'One HTML file with the verdicts, graphs, records and code. It needs no network, and it prints.',
  },
  pdf: { group: 'To read', title: 'PDF', about: 'The same document, typeset on A4 with contents and bookmarks.' },
  explorer: {
    group: 'To read',
    title: 'Explorer',
    about: 'This interface in one HTML file, read-only. A colleague browses and presents with nothing installed.',
  },
  png: { group: 'Pictures', title: 'PNG', about: 'A graph, whole and with its legend, for a slide or a message.' },
  svg: { group: 'Pictures', title: 'SVG', about: 'A graph, whole and with its legend, sharp at any size.' },
  markdown: {
    group: 'For other tools',
    title: 'Markdown set',
    about: 'A folder in the analysis format, with notes as annotations, drafts as records and new hashes.',
  },
  csv: { group: 'For other tools', title: 'CSV', about: 'A row for each record, for a spreadsheet.' },
  json: { group: 'For other tools', title: 'JSON', about: 'Everything, in a form that has a published schema.' },
  dot: { group: 'For other tools', title: 'DOT', about: 'Nodes and edges for Graphviz.' },
  graphml: { group: 'For other tools', title: 'GraphML', about: 'Nodes and edges for graph editors and libraries.' },
  codetour: { group: 'For other tools', title: 'CodeTour', about: 'A walkthrough to play in VS Code, at this commit.' },
};
