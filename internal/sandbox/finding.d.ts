/** One thing that a bundled script found. The message `finding.CODE` words it, with names for the ids. */
interface Finding { code: string; occasion?: string; locale?: string; theme?: string; figures?: number[] }
