"""The Mamie Moule Maki score sheet, as text and as a drawing."""
