import { type Agreement, agree } from "../../shared/evaluation/agree/agree.js";
import type { Annotator } from "../../shared/evaluation/agree/annotators.js";
import { type AuditRun, audit } from "../../shared/evaluation/audit/audit.js";
import { type Accepted, correctGold } from "../../shared/evaluation/audit/correct.js";
import type { Audit } from "../../shared/evaluation/audit/schema.js";
import { agreementSheet, renderAgreement } from "../../shared/render/agreement.js";
import { auditSheet, renderAudit } from "../../shared/render/audit.js";
import { sheetFragment } from "../../shared/render/html.js";
import type { Format } from "../../shared/render/index.js";
import { filesOf, type Given, InvalidRun, type Settings, settingsOf } from "./inputs.js";

/** JSON has no infinity, so `null` is no limit. */
type Limit = { limit: number | null };
type Named = { name: string; voter?: string; given: Given };

const limitOf = ({ limit }: Limit): number => limit ?? Number.POSITIVE_INFINITY;

export type ReviewResult = { audit: Audit } | { agreement: Agreement };

/** Here `html` is tables for a notebook. */
export function renderReview(result: ReviewResult, format: Format): string {
  if (format === "html")
    return sheetFragment("audit" in result ? auditSheet(result.audit) : agreementSheet(result.agreement));
  return "audit" in result ? renderAudit(result.audit, format) : renderAgreement(result.agreement, format);
}

export const REVIEW_CALLS = {
  async audit(request: Settings & Limit & { gold: Given; runs: Named[]; minVotes: number }): Promise<Audit> {
    const runs: AuditRun[] = [];
    for (const { given, ...names } of request.runs)
      runs.push({ ...names, predictions: await filesOf("predictions", given) });
    const inputs = { ...(await settingsOf(request, request.gold)), gold: await filesOf("gold", request.gold), runs };
    const found = await audit(inputs, { minVotes: request.minVotes, limit: limitOf(request) });
    if (found.status === "invalid") throw new InvalidRun(found);
    return found;
  },

  /** The files' bytes are in base 64. */
  async correct(request: Settings & { gold: Given; accepted: Accepted[] }): Promise<object> {
    const inputs = { ...(await settingsOf(request, request.gold)), gold: await filesOf("gold", request.gold) };
    const { valid, ...corrected } = await correctGold(inputs, request.accepted);
    if (!valid) throw new InvalidRun(corrected);
    return {
      ...corrected,
      files: corrected.files.map((file) => ({ ...file, bytes: Buffer.from(file.bytes).toString("base64") })),
    };
  },

  async agree(request: Settings & Limit & { annotators: Named[] }): Promise<Agreement> {
    const annotators: Annotator[] = [];
    for (const { name, given } of request.annotators)
      annotators.push({ name, files: await filesOf("annotations", given) });
    const settings = await settingsOf(request, request.annotators[0]?.given);
    const found = await agree({ ...settings, annotators }, { limit: limitOf(request) });
    if (found.status === "invalid") throw new InvalidRun(found);
    return found;
  },
};
