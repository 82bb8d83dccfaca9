import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { NewToken, Role, Token, TokenList } from "../../shared/service/schema.js";
import { columns } from "../../shared/text/table.js";
import { send } from "../api/client.js";
import { token } from "../api/token.js";
import { useData } from "../api/use-data.js";
import { Card, Empty, Notice, prose } from "../components/blocks.js";
import { rich, timeCell } from "../components/cells.js";
import { agreed, DialogButton } from "../components/dialog.js";
import { type Choice, Input, Select } from "../components/fields.js";
import { ActionButton, Form } from "../components/form.js";
import { Loaded } from "../components/loaded.js";
import { Title } from "../components/page.js";
import { showToken } from "../components/secret.js";
import { DataTable } from "../components/table.js";
import { pathOf } from "../route.js";

const ROLES: Choice<Role>[] = [
  ["reader", "Reader: sees all scores and the gold"],
  ["writer", "Writer: also submits and deletes runs"],
  ["admin", "Admin: also manages gold, tokens and contests"],
];

const OPEN_SERVER = "This server asks for no token. Start it with `SPANTALLY_TOKEN` set to make tokens count.";

function NewTokenForm({ onDone }: { onDone: () => void }): VNode {
  const [name, setName] = useState("");
  const [role, setRole] = useState<Role>("writer");
  const make = async (): Promise<void> => {
    const made = await send<NewToken>("POST", "/tokens", { name: name.trim(), role });
    onDone();
    showToken(made.name, made.token);
  };
  return (
    <Form action="Make token" onSubmit={make}>
      <Input label="Name" hint="Whose it is, or what it is for." required value={name} onChange={setName} />
      <Select label="Role" choices={ROLES} value={role} onChange={setRole} />
    </Form>
  );
}

async function revoke({ id, name }: Token): Promise<void> {
  if (await agreed(`Revoke the token of ${name}?`, "Whoever uses it is locked out at once.", "Revoke token")) {
    await send("DELETE", pathOf(["tokens", id]));
  }
}

function TokenTable({ items }: TokenList): VNode {
  if (items.length === 0) {
    return (
      <Empty title="No tokens yet">
        <p>Give each person and each script a token of their own, so that you can revoke it alone.</p>
      </Empty>
    );
  }
  const rows = items.map((item) => [
    item.name,
    item.role,
    timeCell(item.createdAt),
    rich(
      <ActionButton class="quiet danger" title="Revoke" label={`Revoke ${item.name}`} onPress={() => revoke(item)} />,
    ),
  ]);
  const titles = [...columns("text", ["Name", "Role", "Made"]), ...columns("count", [""])];
  return (
    <Card class="roomy">
      <DataTable table={{ title: "Tokens", columns: titles, rows }} />
    </Card>
  );
}

export function TokensView(): VNode {
  return (
    <>
      <Title title="Tokens">
        <DialogButton class="primary" title="New token">
          {(close) => <NewTokenForm onDone={close} />}
        </DialogButton>
      </Title>
      {!token.use() && (
        <Notice tone="info">
          <p>{prose(OPEN_SERVER)}</p>
        </Notice>
      )}
      <Loaded data={useData<TokenList>("/tokens")}>{(list) => <TokenTable {...list} />}</Loaded>
    </>
  );
}
