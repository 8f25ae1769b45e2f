import type { Role } from '../../backend';

/** The sections that say what an analysis does not establish. */
export const LIMITING: { title: string; member: Role; slug: string }[] = [
  { title: 'Synthesis', member: 'synthesis', slug: 'bounded-synthesis' },
  { title: 'Limitations', member: 'synthesis', slug: 'limitations' },
  { title: 'Boundary', member: 'boundary', slug: 'boundary-and-evidence' },
  { title: 'Memory’s limits', member: 'memory', slug: 'limitations-and-checks' },
];
