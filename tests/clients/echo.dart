// Reads each saved reply into its generated model, and writes the model out again.

import 'dart:convert';
import 'dart:io';

import 'dart/lib/models.dart';

final readers = <String, Object? Function(dynamic)>{
  'ClockReading': ClockReading.fromJson,
  'CreatedGame': CreatedGame.fromJson,
  'EventList': EventList.fromJson,
  'Game': Game.fromJson,
  'GamePage': GamePage.fromJson,
  'Import': ModelImport.fromJson,
  'LegalMoveList': LegalMoveList.fromJson,
  'Lines': Lines.fromJson,
  'MoveList': MoveList.fromJson,
  'Problem': Problem.fromJson,
  'Rematch': Rematch.fromJson,
  'Update': Update.fromJson,
};

void main(List<String> folders) {
  final [replies, echoes] = folders;
  for (final reply in Directory(replies).listSync().whereType<File>()) {
    final name = reply.uri.pathSegments.last;
    final read = readers[name.split('.')[1]]!;
    final model = read(jsonDecode(reply.readAsStringSync()));
    File('$echoes/$name').writeAsStringSync(jsonEncode(model));
  }
}
