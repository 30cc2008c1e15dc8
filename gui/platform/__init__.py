"""The desktop: its libraries, data folder, file dialogs and applications menu."""
