import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { hasStatus } from "../../api/client.js";
import { Notice, prose, Time } from "../../components/blocks.js";
import { withFieldNames } from "../../components/field-names.js";
import { Check } from "../../components/fields.js";

const ISO_TIME = /(\d{4}-\d\d-\d\dT[\d:]{8}\.\d{3}Z)/;

const withLocalTimes = (sentence: string): ComponentChildren =>
  sentence.split(ISO_TIME).map((text, at) => (at % 2 === 1 ? <Time iso={text} zone /> : prose(text)));

type Objections = {
  /** What speaks against the call, and the box that overrules it. */
  notice: VNode | false;
  /** Makes the call, and gives whether it was accepted. */
  attempt(call: (force: boolean) => Promise<unknown>): Promise<boolean>;
};

/** For a call that the server refuses with its reasons, unless it is forced. `overrule` is the label of the box. */
export function useObjections(lead: string, overrule: string): Objections {
  const [reasons, setReasons] = useState<string[]>([]);
  const [force, setForce] = useState(false);
  const attempt: Objections["attempt"] = async (call) => {
    try {
      await call(force);
      return true;
    } catch (error) {
      if (!hasStatus(error, 409) || error.problems.length === 0) throw error;
      setReasons(error.problems.map(({ message }) => withFieldNames(message)));
      return false;
    }
  };
  const notice = reasons.length > 0 && (
    <>
      <Notice tone="error">
        <p>{lead}</p>
        <ul class="objections">
          {reasons.map((reason) => (
            <li>{withLocalTimes(reason)}</li>
          ))}
        </ul>
      </Notice>
      <Check label={overrule} value={force} onChange={setForce} />
    </>
  );
  return { notice, attempt };
}
