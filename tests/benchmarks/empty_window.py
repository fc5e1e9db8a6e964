"""What nbdesk's launch is measured against."""

from PySide6.QtWidgets import QApplication, QMainWindow

if __name__ == "__main__":
    app = QApplication([])
    window = QMainWindow(windowTitle="empty")
    window.show()
    app.exec()
