// Experiments, taggers or contrasts, to open, rename and delete.

import { Card } from "../../components/layout.js";
import { Delete, Rename } from "../../components/manage.js";
import { madeColumn, Table, textColumn } from "../../components/table.js";
import { href } from "../../lib/address.js";
import { html } from "../../lib/ui.js";

/** @param {{kind: string, title: string, jobs: Job[], nameOf: (job: Job) => string, more?: Column[]}} props */
export function JobTable({ kind, title, jobs, nameOf, more = [] }) {
  if (!jobs.length) return null;
  const link = (job) => html`<a href=${href(`/${kind}/${job.id}`)}>${nameOf(job)}</a>`;
  const columns = [
    { name: "name", title: "Name", value: nameOf, show: link },
    ...more,
    textColumn("status", "Status"),
    madeColumn,
  ];
  function actions(job) {
    const target = { path: `/${kind}/${job.id}`, name: nameOf(job) };
    return html`<${Rename} ...${target} /><${Delete} ...${target} loses="Its results go with it. Your lines and labels stay." />`;
  }
  return html`<${Card} title=${title}><${Table} name=${kind} label=${title} size=${10} rows=${jobs} ...${{ columns, actions }} /><//>`;
}
