interface Props {
  label: string;
  name: string;
  of: [value: string | number, label: string][];
  onChange?: (value: string) => void;
}

/** A labelled `select` for a form. The first choice is the default. */
export function Choice({ label, name, of, onChange }: Props) {
  return (
    <label>
      {label}
      <select name={name} onChange={(event) => onChange?.(event.currentTarget.value)}>
        {of.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}
