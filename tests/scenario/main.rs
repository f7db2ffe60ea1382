//! `lastro evaluate`, through the binary. The agents are shell scripts.
#![cfg(test)]
#![cfg(unix)]

mod commands;
mod features;
mod results;
mod safety;

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

const VISAO: &str = r#"# language: pt
Funcionalidade: Documento de visão
  Cenário: Gerar o documento a partir dos insumos
    Dado os insumos em "entrada"
    E o modelo "modelo.md"
    E a pasta de saída "saida" vazia
    Quando o agente é acionado com "sh agente.sh"
    Então o documento "saida/visao.md" é criado
    E o documento tem todas as seções do modelo
    E todo valor do documento tem lastro nos insumos
"#;

const DOCUMENT: &str =
    "# Visão\n## 1. Objetivo\nEntregar em 16 de novembro de 2026.\n## 2. Escopo\n### 2.1 Custos\nAté R$ 48.000.\n";

/// A feature's folder with its fixture, inside a folder from which lastro is run.
struct Project(TempDir);

struct Done {
    code: i32,
    out: String,
    err: String,
}

impl Project {
    fn new() -> Self {
        let project = Self(TempDir::new().unwrap());
        project.write("entrada/ata.md", "A entrega ficou para 16/11/2026.\n");
        project.write("entrada/custos.txt", "Orçamento aprovado: R$ 48.000,00\n");
        project.write("modelo.md", "# Visão\n## 1. Objetivo\n{{objetivo}}\n## 2. Escopo\n### 2.1 Custos\n");
        project.write("agente.sh", "cp pronto.md \"$LASTRO_OUTPUT/visao.md\"\n");
        project.write("pronto.md", DOCUMENT);
        project
    }

    /// The folder's name has what a shell would trip on.
    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("it's $a b").join(name)
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_lastro"));
        command.current_dir(&self.0);
        command
    }

    fn lastro(&self, args: &[&str]) -> Done {
        let mut command = assert_cmd::Command::from_std(self.command());
        let output = command.args(args).timeout(Duration::from_secs(100)).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Done { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    fn evaluate(&self, feature: &str, flags: &[&str]) -> Done {
        self.write("a.feature", feature);
        self.lastro(&[&["evaluate", "it's $a b/a.feature"], flags].concat())
    }

    /// Runs these steps as one scenario in English.
    fn steps(&self, steps: &str) -> Done {
        self.evaluate(&format!("Feature: F\nScenario: S\n{steps}\n"), &["-o", "run.jsonl"])
    }

    fn rows(&self) -> Vec<Value> {
        let run = fs::read_to_string(self.0.path().join("run.jsonl")).unwrap();
        run.lines().map(|row| serde_json::from_str(row).unwrap()).collect()
    }

    /// The status of each step in the run's first row.
    fn statuses(&self) -> String {
        let steps = self.rows()[0]["steps"].as_array().unwrap().clone();
        Vec::from_iter(steps.iter().map(|step| step["status"].as_str().unwrap())).join(" ")
    }
}

impl Done {
    #[track_caller]
    fn is(&self, code: i32, texts: &[&str]) {
        let all = format!("{}{}", self.out, self.err);
        assert_eq!(self.code, code, "{all}");
        for text in texts {
            assert!(all.contains(text), "no {text:?} in:\n{all}");
        }
    }
}
